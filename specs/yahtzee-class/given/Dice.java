/** One six-sided die. */
public class Dice {
    private static final int NOT_ROLLED = -1;

    public int value;

    public Dice() {
        this(NOT_ROLLED);
    }

    public Dice(int face) {
        value = face;
    }

    public int getValue() {
        return value;
    }

    public void roll() {
        value = RandomNumber.getRandomNumber(1, 6);
    }
}
