package course;

import java.util.Random;
import java.util.Scanner;

/** What students use for input, output and chance, before they have met Scanner and Random. */
public final class Tutor {
    private static final Scanner KEYBOARD = new Scanner(System.in);
    private static final Random RANDOM = new Random();

    public static void say(String line) {
        System.out.println(line);
    }

    public static int ask(String question) {
        System.out.print(question + " ");
        return KEYBOARD.nextInt();
    }

    /** A number from 1 to `most`. */
    public static int pick(int most) {
        return 1 + RANDOM.nextInt(most);
    }
}
