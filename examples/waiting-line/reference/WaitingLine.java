import java.util.NoSuchElementException;

/** Tickets are served in the order in which they joined. They lie in a ring, which doubles when it is full. */
public class WaitingLine {
    private int[] ring = new int[4];
    private int head;
    private int count;

    public WaitingLine() {}

    public void join(int ticket) {
        if (count == ring.length) grow();
        ring[(head + count) % ring.length] = ticket;
        count++;
    }

    public int serve() {
        if (count == 0) throw new NoSuchElementException();
        int ticket = ring[head];
        head = (head + 1) % ring.length;
        count--;
        return ticket;
    }

    public int first() {
        if (count == 0) throw new NoSuchElementException();
        return ring[head];
    }

    public int size() {
        return count;
    }

    private void grow() {
        int[] larger = new int[2 * ring.length];
        for (int i = 0; i < count; i++) larger[i] = ring[(head + i) % ring.length];
        ring = larger;
        head = 0;
    }
}
