import java.util.Scanner;

/** Draws stairs that rise to the right. */
public class Staircase {
    public static void main(String[] args) {
        System.out.print("Steps: ");
        int steps = new Scanner(System.in).nextInt();
        for (int row = 1; row <= steps; row++) {
            System.out.println(" ".repeat(steps - row) + "#".repeat(row));
        }
    }
}
