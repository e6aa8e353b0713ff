/** A gate that lets one person through for each fare that has been paid. */
public class Turnstile {
    private final int fare;
    private int credit;

    public Turnstile(int fare) {
        this.fare = fare;
    }

    public void pay(int cents) {
        if (cents <= 0) {
            throw new IllegalArgumentException();
        }
        credit += cents;
    }

    public boolean push() {
        if (credit < fare) {
            return false;
        }
        credit -= fare;
        return true;
    }

    public int getCredit() {
        return credit;
    }
}
