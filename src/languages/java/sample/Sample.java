import java.io.*;
import java.math.BigInteger;
import java.nio.file.*;
import java.util.*;
import java.util.Map.Entry;
import java.util.logging.Logger;

/** The program that the conformance suite runs. The suite finds some lines by the comments that end them. */
public class Sample {
    enum Suit { RED, BLACK }

    static class Overdrawn extends Exception {
        Overdrawn(String message) { super(message); }
    }

    private static final Logger LOG = Logger.getLogger("sample");
    private static final Scanner KEYBOARD = new Scanner(System.in);
    private static final Random RANDOM = new Random();
    private static int calls;

    public static long nextLong(long n) { return n + 1; }
    public static BigInteger square(BigInteger n) { return n.multiply(n); }
    public static double half(double x) { return x / 2; }
    public static char nextLetter(char letter) { return (char) (letter + 1); }
    public static String shout(String text) { return text == null ? null : text + "!"; }
    public static boolean opposite(boolean truth) { return !truth; }
    public static List<Integer> negated(List<Integer> numbers) { return numbers.stream().map(n -> -n).toList(); }
    public static List<Double> halves(List<Double> numbers) { return numbers.stream().map(x -> x / 2).toList(); }

    public static int[][] flipped(int[][] rows) {
        int[][] copy = rows.clone();
        Collections.reverse(Arrays.asList(copy));
        return copy;
    }

    public static Set<String> withZ(Set<String> words) {
        Set<String> more = new HashSet<>(words);
        more.add("z");
        return more;
    }

    public static Map<Integer, List<String>> byLength(Map<String, Integer> lengths) {
        Map<Integer, List<String>> words = new TreeMap<>();
        lengths.forEach((word, length) -> words.computeIfAbsent(length, any -> new ArrayList<>()).add(word));
        return words;
    }

    public static Entry<Integer, String> swapped(Entry<String, Integer> pair) {
        return Map.entry(pair.getValue(), pair.getKey());
    }

    public static Suit other(Suit suit) { return suit == Suit.RED ? Suit.BLACK : Suit.RED; }
    public static Object formless() { return new Object(); }

    public static List<Point> diagonal(int count) {
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < count; i++) points.add(new Point(i, i));
        return points;
    }

    public static int sumOfX(Point[] points) { return Arrays.stream(points).mapToInt(Point::getX).sum(); }
    public static void reverse(List<Point> points) { Collections.reverse(points); }
    public static void fill(int[] numbers, int value) { Arrays.fill(numbers, value); }

    public static void note(Map<String, Integer> counts, Set<String> seen, String word) {
        counts.merge(word, 1, Integer::sum);
        seen.add(word);
    }

    public static int positive(int n) {
        if (n < 0) throw new IllegalArgumentException("negative");
        return n;
    }

    public static int withdraw(int amount) throws Overdrawn { throw new Overdrawn(amount + " is too much"); }

    public static int crash() {
        return shout(null).length(); // crashes
    }

    public static int twice(int n) { return 2 * n; }
    public static int fourTimes(int n) { return twice(twice(n)); }

    public static int filledSum(int value) {
        int[] numbers = {0, 0};
        fill(numbers, value);
        return numbers[0] + numbers[1];
    }

    public static int roll() {
        return RANDOM.nextInt(6) + 1; // draws
    }

    public static int rollTwo() { return 10 * roll() + new Random(42).nextInt(1, 7); }
    public static double fraction() { return Math.random(); }
    public static String rollAskRoll() { return roll() + ask() + roll(); }
    public static int rollUntilSix() { return roll() == 6 ? 1 : 1 + rollUntilSix(); }

    public static String ask() {
        System.out.print("Name? ");
        return KEYBOARD.nextLine();
    }

    public static void greet() { System.out.printf("Hello, %s%n", ask()); }

    public static String askInOtherWays() throws IOException {
        System.out.print("First? ");
        return new BufferedReader(new InputStreamReader(System.in)).readLine() + System.console().readLine("Second? ");
    }

    public static void warn() {
        System.err.println("careful");
        System.out.println("fine");
    }

    public static void log() {
        System.getLogger("sample").log(System.Logger.Level.INFO, "begun");
        LOG.warning("logged");
    }

    public static void quit(int code) {
        System.exit(code); // exits
    }

    public static void copy(String from, String to) throws IOException {
        try (Writer out = new FileWriter(to)) {
            out.write(Files.readString(Path.of(from)));
        }
    }

    public static boolean exists(String name) { return new File(name).exists(); }
    public static int count() { return ++calls; }

    /** The socket is never given an address. */
    public static int connect(boolean really) throws IOException {
        if (really) new java.net.Socket().close(); // connects
        return 0;
    }

    public static int descend(int depth) { return depth == 0 ? 0 : 1 + descend(depth - 1); }
    public static void nap(int seconds) throws InterruptedException { Thread.sleep(seconds * 1000); }

    public static void flood() {
        while (true) System.out.print("xxxxxxx");
    }

    public static void hoard() {
        for (List<int[]> held = new ArrayList<>(); ; ) held.add(new int[100_000]);
    }

    public static void spin() {
        while (true) {
            try {
                while (true) twice(1);
            } catch (Throwable anything) {
                continue;
            }
        }
    }

    public static void main(String[] args) {
        if (args.length == 0) {
            System.err.println("No words");
            System.exit(2);
        }
        System.out.println(String.join("|", args));
    }
}
