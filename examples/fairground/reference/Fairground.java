import java.util.Random;

/** A spin of 7 or more wins a prize. After a lower one, a coin decides whether it is free. */
public class Fairground {
    private static final Random RANDOM = new Random();

    public static void main(String[] args) {
        int number = spin();
        System.out.println("The wheel stops at " + number + ".");
        if (number >= 7) System.out.println("You win a " + pickPrize(new String[] {"kite", "yo-yo", "whistle"}) + ".");
        else System.out.println(flip() ? "That spin was free." : "Better luck next time.");
    }

    public static int spin() {
        return RANDOM.nextInt(10);
    }

    public static boolean flip() {
        return RANDOM.nextBoolean();
    }

    public static String pickPrize(String[] prizes) {
        return prizes[RANDOM.nextInt(prizes.length)];
    }

    public static boolean wins(double chance) {
        return RANDOM.nextDouble() < chance;
    }

    public static void shuffle(int[] tickets) {
        for (int last = tickets.length - 1; last > 0; last--) {
            int other = RANDOM.nextInt(last + 1);
            int held = tickets[last];
            tickets[last] = tickets[other];
            tickets[other] = held;
        }
    }
}
