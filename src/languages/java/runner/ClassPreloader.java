package rollgrade.runner;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Uses what first programs use, once, so that the JVM archives those classes and each later start is quick. */
public final class ClassPreloader {
    static Object kept = "";

    public static void main(String[] runnerClasses) throws Exception {
        for (String name : runnerClasses) Class.forName(name);
        Scanner words = new Scanner(new ByteArrayInputStream("a 1\nb\n".getBytes()));
        String text = String.format("%s %d %.1f%n", words.next(), words.nextInt(), 1.0) + words.nextLine() + words.hasNextLine();
        int[] numbers = IntStream.rangeClosed(1, 3).map(n -> n * 2).filter(n -> n > 0).distinct().sorted().toArray();
        Arrays.sort(numbers);
        List<Object> used = new ArrayList<>(List.of(
                text.matches("[yn]{5}|.*y+"), text.replaceAll("\\s+", " ").toLowerCase().split(" "), Arrays.toString(numbers),
                text.chars().allMatch(c -> c > 0), Arrays.stream(numbers).anyMatch(n -> n > 0), Arrays.stream(numbers).sum(),
                Arrays.stream(numbers).max().getAsInt(), Arrays.stream(numbers).filter(n -> n > 0).count(),
                Arrays.stream(numbers).mapToObj(String::valueOf).collect(Collectors.joining(" ")),
                Arrays.stream(numbers).boxed().collect(Collectors.groupingBy(n -> n, Collectors.counting())),
                new TreeSet<>(new HashSet<>(List.of(1))), new TreeMap<>(Map.of(1, 1)), new StringJoiner(" ").add(text),
                new BufferedReader(new InputStreamReader(System.in)).readLine() == null, Base64.getDecoder().decode("AA=="),
                new LinkedHashMap<>(Map.of(1, 1)).values().iterator(),
                new LinkedHashMap<>(Map.of(1, 1)).keySet().iterator(), ClassPreloader.class.getDeclaredField("kept").get(null),
                new IOException(), new Numbers(numbers).iterator(), WildcardType.class, ParameterizedType.class,
                new Throwable().getStackTrace(), ProcessHandle.current().info()));
        ClassPreloader.class.getDeclaredMethod("keep", List.class).invoke(null, used);
    }

    static void keep(List<Object> used) {
        kept = used;
    }
}
