package rollgrade.runner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a case the draws that the harness chose for it, and its clock. See model/levels.ts. */
final class Draws {
    private static final double LEVELS = 1e9;
    private static final int QUICK_LOOKS = 40;

    private final Case owner;
    private final List<Object> lists;
    private final int seed;
    private int lastList;
    private int taken;
    private int others;
    private long clockNanos;
    private int looks;
    private final Map<Object, List<Double>> bySeed = new HashMap<>();
    /** Draws by the number of lines read. */
    int[] counts;
    int total;
    int lastLevel;
    List<Object> site;
    /** Set while a method runs whose random results a stand-in will replace, so that it uses up none of the chosen draws. */
    boolean aside;

    Draws(Case owner) {
        this.owner = owner;
        seed = Json.number(owner.setup.get("seed"));
        lists = Json.list(owner.setup.getOrDefault("levels", List.of(List.of())));
    }

    double fraction() {
        return (level() + 0.5) / LEVELS;
    }

    synchronized int level() {
        Statics.noteChance();
        PlainRun.announceDraw();
        if (aside) return scatter(--others);
        int line = owner.terminal().linesRead;
        if (counts == null) {
            counts = new int[Json.list(owner.setup.getOrDefault("input", List.of())).size() + 1];
            if (Json.flag(owner.setup.get("findSite"))) site = Case.frames(new Throwable());
        }
        if (total > 0 && total == Json.number(owner.setup.get("maxDraws"))) throw owner.stop("draws");
        if (lastList != (lastList = Math.min(line, lists.size() - 1))) taken = 0;
        List<Object> levels = Json.list(lists.get(lastList));
        int rounds = Json.number(owner.setup.get("rounds"));
        boolean isSpent = levels.isEmpty() || rounds > 0 && taken >= levels.size() * rounds;
        lastLevel = isSpent ? scatter(total) : Json.number(levels.get(taken++ % levels.size()));
        counts[line]++;
        total++;
        return lastLevel;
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

    boolean hasLookedAtClock() {
        return looks > 0;
    }

    /** The draws of the generators that were given this seed since the last answer, which in life would all be alike. */
    synchronized List<Double> drawsOfSeed(long seed) {
        List<Object> key = List.of(owner.terminal().linesRead, seed);
        bySeed.putIfAbsent(key, new ArrayList<>());
        return bySeed.get(key);
    }

    /** The same as seededLevel in model/levels.ts. */
    private int scatter(int index) {
        int state = (seed * 0x10001 + index + 1) * 0x9e3779b9;
        int bits = (state ^ state >>> 16) * 0x85ebca6b;
        bits = (bits ^ bits >>> 13) * 0xc2b2ae35;
        return (int) (Integer.toUnsignedLong(bits ^ bits >>> 16) / 0x1p32 * LEVELS);
    }
}
