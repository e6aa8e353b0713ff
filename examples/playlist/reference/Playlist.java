import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** Songs of any type, in the order in which they were added. */
public class Playlist<Song> implements Iterable<Song> {
    private final List<Song> songs = new ArrayList<>();

    public void add(Song song) {
        songs.add(song);
    }

    public Iterator<Song> iterator() {
        return List.copyOf(songs).iterator();
    }

    /** Makes one draw, with nextInt. */
    public Song pick(Random random) {
        return songs.get(random.nextInt(songs.size()));
    }

    /** Adds up the lengths in a text of titles and seconds. */
    public static int seconds(Scanner text) {
        int total = 0;
        while (text.hasNext()) {
            text.next();
            total += text.nextInt();
        }
        return total;
    }
}
