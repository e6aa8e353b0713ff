import java.util.Random;

/** One seeded stream for all dice, so that every run plays the same games. */
public class RandomNumber {
    private static final Random STREAM = new Random(123456789);

    /** From min to max, both included. */
    public static int getRandomNumber(int min, int max) {
        int choices = max - min + 1;
        return min + STREAM.nextInt(choices);
    }
}
