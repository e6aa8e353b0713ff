package rollgrade.runner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a case its draws and its clock. See run/levels.ts. */
final class Dice {
    private static final double LEVELS = 1e9;
    private static final int MAX_ROUNDS = 200;
    private static final int QUICK_LOOKS = 40;

    private final Case owner;
    private List<Object> queued;
    private int queuedAt;
    private int lastLine = -1;
    private final int seed;
    private int others;
    private long clockNanos;
    private int looks;
    private final Map<Object, List<Double>> bySeed = new HashMap<>();
    /** Draws by the number of lines read. */
    int[] counts;
    int total;
    int lastLevel;
    List<Object> site;
    /** Set while a method runs whose dice a stand-in will replace. */
    boolean aside;

    Dice(Case owner) {
        this.owner = owner;
        seed = Json.number(owner.setup.get("seed"));
    }

    synchronized double draw() {
        Statics.noteChance();
        if (aside) return (scatter(--others) + 0.5) / LEVELS;
        int line = owner.terminal().linesRead;
        if (counts == null) {
            List<Object> script = Json.list(owner.setup.get("input"));
            counts = new int[script == null ? 1 : script.size() + 1];
            if (Json.flag(owner.setup.get("findSite"))) site = Case.frames(new Throwable());
        }
        if (total > 0 && total == Json.number(owner.setup.get("maxDraws"))) throw owner.stop("draws", null);
        List<Object> stream = Json.list(owner.setup.get("stream"));
        if (stream != null) lastLevel = pick(stream, total % stream.size());
        else lastLevel = queued != null ? pick(queued, queuedAt++) : pick(throwAfter(line), counts[line]);
        counts[line]++;
        total++;
        lastLine = line;
        return (lastLevel + 0.5) / LEVELS;
    }

    /** A program that has read all of its input gets the throws that it has not made yet, in order. */
    void queueRemainingThrows() {
        queued = new ArrayList<>();
        for (int line = lastLine + 1; line <= owner.terminal().linesRead; line++) queued.addAll(throwAfter(line));
    }

    /**
     * Moves by an irregular step at each look, the same in every run. The first looks fall in one millisecond, as
     * they would in life; later ones hurry a program that waits by looking.
     */
    synchronized long clockNanos(long skippedMs) {
        Statics.noteChance();
        if (looks++ == 0) clockNanos = scatter(--others) * 1_000_000L;
        return clockNanos += skippedMs * 1_000_000 + (long) (scatter(--others) / LEVELS * (looks > QUICK_LOOKS ? 2e7 : 2e4));
    }

    /** The draws of the generators that were given this seed since the last answer, which in life would all be alike. */
    synchronized List<Double> drawsOfSeed(long seed) {
        List<Object> key = List.of(owner.terminal().linesRead, seed);
        bySeed.putIfAbsent(key, new ArrayList<>());
        return bySeed.get(key);
    }

    private List<Object> throwAfter(int line) {
        List<Object> planned = Json.list(owner.setup.get("throws"));
        return planned == null || line >= planned.size() ? List.of() : Json.list(planned.get(line));
    }

    private int pick(List<Object> levels, int index) {
        return index >= levels.size() * MAX_ROUNDS ? scatter(total) : Json.number(levels.get(index % levels.size()));
    }

    /** The same as seededLevel in run/levels.ts. */
    private int scatter(int index) {
        int state = (seed * 0x10001 + index + 1) * 0x9e3779b9;
        int bits = (state ^ state >>> 16) * 0x85ebca6b;
        bits = (bits ^ bits >>> 13) * 0xc2b2ae35;
        return (int) (Integer.toUnsignedLong(bits ^ bits >>> 16) / 0x1p32 * LEVELS);
    }
}
