import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Scanner;

/** Copies a file, with a number before each line that is not empty. */
public class Number {
    public static void main(String[] args) throws IOException {
        if (args.length != 2) {
            System.out.println("Usage: Number FROM TO");
            System.exit(2);
        }
        File from = new File(args[0]);
        if (!from.exists()) {
            System.out.println("Cannot read " + args[0]);
            System.exit(1);
        }
        Scanner in = new Scanner(from);
        PrintWriter out = new PrintWriter(args[1]);
        int count = 0;
        while (in.hasNextLine()) {
            String line = in.nextLine();
            out.println(line.isEmpty() ? line : ++count + ". " + line);
        }
        out.close();
        System.out.println("Numbered " + count + " lines.");
    }
}
