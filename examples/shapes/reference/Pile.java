import java.util.ArrayList;
import java.util.List;

/** What goes in last comes out first. */
public class Pile<T> {
    private final List<T> items = new ArrayList<>();

    public void push(T item) {
        items.add(item);
    }

    public T pop() {
        if (items.isEmpty()) throw new IllegalStateException("The pile is empty.");
        return items.remove(items.size() - 1);
    }
}
