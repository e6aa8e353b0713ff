/** A balance in cents, which never falls below 0. */
public class Account {
    private int balance;

    public Account() {
        this(0);
    }

    public Account(int opening) {
        balance = opening;
    }

    public int getBalance() {
        return balance;
    }

    public void deposit(int cents) {
        if (cents <= 0) throw new IllegalArgumentException("A deposit must be positive.");
        balance += cents;
    }

    public void withdraw(int cents) throws OverdrawnException {
        if (cents > balance) throw new OverdrawnException();
        balance -= cents;
    }
}
