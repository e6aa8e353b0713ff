import java.util.Scanner;

/** The player has seven tries to guess a number from 1 to 100. */
public class GuessingGame {
    private static final int TRIES = 7;
    private static final Scanner KEYBOARD = new Scanner(System.in);

    public static void main(String[] args) {
        int secret = pickSecret();
        System.out.println("I am thinking of a number from 1 to 100.");
        for (int tries = 1; tries <= TRIES; tries++) {
            int guess = readGuess();
            System.out.println(hint(guess, secret));
            if (guess == secret) {
                System.out.println("You earn " + prize(tries) + " coins.");
                return;
            }
        }
        System.out.println("Out of tries. It was " + secret + ".");
    }

    public static int pickSecret() {
        return (int) (Math.random() * 100) + 1;
    }

    public static String hint(int guess, int secret) {
        if (guess < secret) return "Too low.";
        if (guess > secret) return "Too high.";
        return "Correct!";
    }

    /** 100 coins for the first try and 20 fewer for each further one, but at least 10. */
    public static int prize(int tries) {
        return Math.max(10, 120 - 20 * tries);
    }

    /** A guess outside the range is asked for again, and is not a try. */
    private static int readGuess() {
        int guess;
        do {
            System.out.print("Your guess: ");
            guess = KEYBOARD.nextInt();
        } while (guess < 1 || guess > 100);
        return guess;
    }
}
