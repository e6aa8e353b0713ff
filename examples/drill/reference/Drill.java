import course.Tutor;

/** Asks one question from the times table, until the answer is right. */
public class Drill {
    public static int factor() {
        return Tutor.pick(9);
    }

    public static void main(String[] args) {
        int left = factor();
        int right = factor();
        while (Tutor.ask("What is " + left + " times " + right + "?") != left * right) {
            Tutor.say("Try again.");
        }
        Tutor.say("Right!");
    }
}
