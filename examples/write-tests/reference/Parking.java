public class Parking {
    /** The fee in cents: the first 15 minutes are free, each hour begun costs 200, and a day at most 1200. */
    public static int fee(int minutes) {
        if (minutes < 0) throw new IllegalArgumentException();
        if (minutes <= 15) return 0;
        int hours = (minutes + 59) / 60;
        return Math.min(200 * hours, 1200);
    }
}
