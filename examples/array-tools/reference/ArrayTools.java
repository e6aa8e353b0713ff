public class ArrayTools {
    public static void sort(int[] values) {
        for (int next = 1; next < values.length; next++) {
            int value = values[next];
            int at = next;
            for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
            values[at] = value;
        }
    }

    /** There is at least one value. The array may be left in any state. */
    public static double median(int[] values) {
        sort(values);
        return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2.0;
    }

    /** A new array, in which each element is the sum of the values up to its place. */
    public static int[] runningTotals(int[] values) {
        int[] totals = new int[values.length];
        int total = 0;
        for (int at = 0; at < values.length; at++) {
            total += values[at];
            totals[at] = total;
        }
        return totals;
    }
}
