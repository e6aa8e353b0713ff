public class Recursion {
    /** n is not negative. */
    public static int digitSum(int n) {
        return n < 10 ? n : n % 10 + digitSum(n / 10);
    }

    public static String reverse(String text) {
        return text.isEmpty() ? text : reverse(text.substring(1)) + text.charAt(0);
    }
}
