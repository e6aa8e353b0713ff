import java.util.Scanner;

/** Works out the fuel for a trip and what it costs. */
public class RoadTrip {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Distance in km: ");
        int km = keyboard.nextInt();
        System.out.print("Litres per 100 km, and price of a litre: ");
        double litresPer100 = keyboard.nextDouble();
        double price = keyboard.nextDouble();

        double fuel = km / 100.0 * litresPer100;
        System.out.printf("Fuel: %.2f litres%n", fuel);
        System.out.printf("Cost: %.2f%n", fuel * price);
        System.out.printf("There and back: %.2f%n", 2 * fuel * price);
    }
}
