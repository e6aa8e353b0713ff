import java.util.Scanner;

/** Counts down to 1 with a while loop. */
public class Countdown {
    public static void main(String[] args) {
        System.out.print("From: ");
        int left = new Scanner(System.in).nextInt();
        while (left > 0) {
            System.out.println(left);
            left--;
        }
        System.out.println("Lift off!");
    }
}
