public class PairSum {
    /** Any two places whose values add up to the target, or an empty array if there are none. */
    public static int[] findPair(int[] values, int target) {
        for (int second = 0; second < values.length; second++) {
            for (int first = 0; first < second; first++) {
                if (values[first] + values[second] == target) return new int[] {first, second};
            }
        }
        return new int[0];
    }
}
