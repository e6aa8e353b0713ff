public class OverdrawnException extends Exception {
    public OverdrawnException() {
        super("There is not enough money.");
    }
}
