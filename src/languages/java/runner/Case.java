package rollgrade.runner;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinWorkerThread;

/** One run of a batch's steps, and all that is observed of it. */
final class Case {
    /** Unwinds the student's code. The reason is recorded first, so catching it changes nothing. */
    static final class Stop extends Error {
        Stop() {
            super(null, null, false, false);
        }
    }

    private static final List<String> LIMITS = List.of("recursion", "output", "pause", "time", "slow", "memory", "threads");
    /** A thread left over from an earlier case must not write into this one. */
    private static final InheritableThreadLocal<Case[]> BORN_IN = new InheritableThreadLocal<>() {
        @Override
        protected Case[] childValue(Case[] parent) {
            return new Case[] {latest};
        }
    };
    static final Thread MAIN = Thread.currentThread();
    static volatile Case latest;

    static {
        BORN_IN.set(new Case[1]);
    }

    final Map<String, Object> setup;
    final Terminal terminal;
    final Dice dice;
    final List<Object> values = new ArrayList<>(2);
    final List<Object> effects = new ArrayList<>(0);
    final List<Object> corrected = new ArrayList<>(0);
    final List<Object> problems = new ArrayList<>(0);
    /** For objects that the steps constructed: the object, and its arguments as JSON. */
    final List<Object[]> constructed = new ArrayList<>(0);
    Object after;
    int step;
    boolean inProgram;
    volatile boolean stopped;
    boolean reported;
    boolean endsBatch;
    boolean endsProcess;

    private Case(Map<String, Object> setup) {
        this.setup = setup == null ? Map.of() : setup;
        terminal = new Terminal(this);
        dice = new Dice(this);
    }

    static Case begin(Map<String, Object> setup) {
        Case next = new Case(setup);
        Statics.noteChanges(latest);
        latest = next;
        Terminal.install();
        return next;
    }

    /** The case that the calling thread belongs to, if that is still running. */
    static Case now() {
        Thread thread = Thread.currentThread();
        Case own = thread == MAIN || thread instanceof ForkJoinWorkerThread ? latest : BORN_IN.get()[0];
        if (own.stopped || own.reported) throw new Stop();
        return own;
    }

    Stop stop(String kind, String detail) {
        if (!stopped && kind != null) note(kind, detail, new Throwable());
        stopped = true;
        return new Stop();
    }

    synchronized void note(String kind, String detail, Throwable where) {
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("step", step);
        problem.put("kind", kind);
        if (detail != null) problem.put("detail", detail.substring(0, Math.min(detail.length(), 300)));
        if (where != null) problem.put("frames", frames(where));
        problems.add(problem);
        endsBatch |= LIMITS.contains(kind);
    }

    static List<Object> frames(Throwable where) {
        List<Object> frames = new ArrayList<>();
        for (StackTraceElement frame : where.getStackTrace()) {
            boolean own = Runner.submission.classes.containsKey(frame.getClassName()) && frame.getLineNumber() > 0;
            if (own && frames.size() < 8) frames.add(List.of(frame.getClassName(), frame.getLineNumber()));
        }
        return frames;
    }

    synchronized StringBuilder describe(StringBuilder out) {
        Json.write(out.append("{\"values\":"), values);
        if (after != null) out.append(",\"after\":").append(after);
        if (terminal.size() > 0) Json.write(out.append(",\"out\":"), terminal.since(0));
        if (terminal.linesRead > 0) out.append(",\"read\":").append(terminal.linesRead);
        if (terminal.sawEnd) out.append(",\"sawEnd\":true");
        if (dice.total > 0) {
            Json.write(out.append(",\"draws\":"), dice.counts);
            out.append(",\"lastLevel\":").append((long) (dice.lastLevel * 1e12)).append("e-12");
            if (dice.site != null) Json.write(out.append(",\"site\":"), dice.site);
        }
        if (!problems.isEmpty()) Json.write(out.append(",\"problems\":"), problems);
        if (!corrected.isEmpty()) Json.write(out.append(",\"corrected\":"), corrected);
        if (!effects.isEmpty()) Json.write(out.append(",\"effects\":"), effects);
        return out.append('}');
    }
}
