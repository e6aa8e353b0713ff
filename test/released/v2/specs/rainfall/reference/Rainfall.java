import java.util.Scanner;

/** Reads millimetres of rain to the end of the input. A negative reading is a faulty gauge, and is left out. */
public class Rainfall {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int days = 0;
        int total = 0;
        int wettest = 0;
        while (in.hasNextInt()) {
            int rain = in.nextInt();
            if (rain < 0) continue;
            days++;
            total += rain;
            wettest = Math.max(wettest, rain);
        }
        System.out.println("Days: " + days);
        if (days == 0) return;
        System.out.printf("Average: %.1f mm%n", (double) total / days);
        System.out.println("Wettest: " + wettest + " mm");
    }
}
