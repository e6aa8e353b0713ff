import java.util.Scanner;

public class Adder {
    public static void main(String[] args) {
        int sum = 0;
        for (Scanner in = new Scanner(System.in); in.hasNextInt(); ) sum += in.nextInt();
        System.out.println(sum);
    }
}
