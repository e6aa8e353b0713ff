package rollgrade.runner;

import java.util.Scanner;

/** Creating a Scanner costs more than all the rest of a case, so one on the keyboard is emptied and used again. */
final class Scanners {
    static final byte[] MARKER = {0, '\n'};
    /** While this is set, the keyboard gives the marker instead of the script. */
    static boolean emptying;

    /** Returns whether the Scanner is now as good as new. */
    static boolean empty(Scanner scanner) {
        emptying = true;
        try {
            String line;
            do line = scanner.nextLine();
            while (emptying);
            return line.endsWith("\0");
        } catch (RuntimeException | Case.Stop closedOrEnded) {
            return false;
        } finally {
            emptying = false;
        }
    }
}
