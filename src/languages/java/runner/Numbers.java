package rollgrade.runner;

import java.util.AbstractList;

/** A JSON array of whole numbers. Most of what a runner is sent is these, and boxing them is slow in a cold JVM. */
final class Numbers extends AbstractList<Object> {
    final int[] values;

    Numbers(int[] values) {
        this.values = values;
    }

    @Override
    public Object get(int index) {
        return values[index];
    }

    @Override
    public int size() {
        return values.length;
    }
}
