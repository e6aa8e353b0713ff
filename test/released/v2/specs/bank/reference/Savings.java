/** An account that earns interest, rounded down to whole cents. */
public class Savings extends Account {
    private final int percent;

    public Savings(int opening, int percent) {
        super(opening);
        this.percent = percent;
    }

    public void addInterest() {
        int interest = getBalance() * percent / 100;
        if (interest > 0) deposit(interest);
    }
}
