import java.util.Arrays;

/** The assignment's 13 acceptance tests. They share the seeded dice, so their order matters. */
public class TestGame {
    public static void main(String[] args) {
        Yahtzee first = new Yahtzee();
        Yahtzee fixed = gameOf(2, 5, 3, 5, 6);
        Yahtzee firstReordered = gameOf(6, 1, 1, 5, 2);

        report(1, first.toString().equals("Dice: {2, 1, 6, 5, 1}"));
        report(2, fixed.toString().equals("Dice: {2, 5, 3, 5, 6}"));
        report(3, !first.equals(fixed));
        report(4, first.equals(firstReordered));
        report(5, first.getValueCount(), "[2, 1, 0, 0, 1, 1]");
        report(6, new Yahtzee().getValueCount(), "[0, 2, 0, 1, 1, 1]");
        report(7, gameOf(5, 3, 5, 5, 4).getScoreOptions(), "[0, 0, 3, 4, 15, 0, 22, 0, 0, 0, 0, 0, 22]");
        report(8, gameOf(4, 4, 4, 4, 4).getScoreOptions(), "[0, 0, 0, 20, 0, 0, 20, 20, 0, 0, 0, 50, 20]");
        report(9, gameOf(1, 3, 1, 3, 3).getScoreOptions(), "[2, 0, 9, 0, 0, 0, 11, 0, 25, 0, 0, 0, 11]");
        report(10, gameOf(4, 5, 5, 6, 3).getScoreOptions(), "[0, 0, 3, 4, 10, 6, 0, 0, 0, 30, 0, 0, 23]");
        report(11, new Yahtzee().score(), "[21, 12]");
        report(12, gameOf(4, 5, 1, 2, 3).score(), "[40, 10]");
        // The last test scores the seventh random game.
        for (int game = 4; game < 7; game++) {
            new Yahtzee();
        }
        report(13, new Yahtzee().score(), "[15, 6]");
    }

    public static String showArray(int[] values) {
        return Arrays.toString(values);
    }

    private static Yahtzee gameOf(int... faces) {
        Dice[] dice = new Dice[faces.length];
        for (int i = 0; i < faces.length; i++) {
            dice[i] = new Dice(faces[i]);
        }
        return new Yahtzee(dice);
    }

    private static void report(int test, int[] actual, String expected) {
        report(test, showArray(actual).equals(expected));
    }

    private static void report(int test, boolean passed) {
        System.out.println("Test " + test + (passed ? " Passed" : " Failed"));
    }
}
