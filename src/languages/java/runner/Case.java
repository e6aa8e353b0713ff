package rollgrade.runner;

import java.io.IOException;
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

    /** The setup of a plain call. There are thousands of those, so nothing is looked up in it. */
    static final Map<String, Object> PLAIN = Map.of();
    private static final byte[] VALUES = JsonWriter.ascii("{\"values\":[");
    private static final byte[] AFTER = JsonWriter.ascii(",\"after\":");

    final Map<String, Object> setup;
    final int at;
    final Object[] values;
    int exitCode;
    int stepsDone;
    Object[] after;
    /** Most cases are plain calls, which need none of these and are many. */
    private Terminal terminal;
    private Draws draws;
    private Map<String, List<Object>> lists;
    /** The first that the guard made, whether or not the program caught it. */
    Redirects.Refusal refusal;
    boolean hasProblem;
    int step;
    boolean inProgram;
    volatile boolean stopped;
    boolean reported;
    boolean endsBatch;
    boolean endsProcess;

    private Case(Map<String, Object> setup, int at, int steps) {
        this.at = at;
        this.setup = setup;
        values = new Object[steps];
    }

    static Case begin(Map<String, Object> setup, int at, int steps) throws IOException {
        if (latest != null) Statics.noteChanges(latest);
        Terminal.install();
        // A temporary file is made without any name being checked.
        Folder.wasUsed |= Runner.submission.makesTemporaryFiles;
        if (setup != PLAIN || Folder.wasUsed) Folder.prepare(Json.map(setup.get("files")));
        return latest = new Case(setup, at, steps);
    }

    /** A case for one of the tests that another case has run, which finds the streams and the folder as they were left. */
    static Case within(Case outer) {
        return latest = new Case(outer.setup, outer.at, 0);
    }

    Terminal terminal() {
        return terminal != null ? terminal : (terminal = new Terminal(this));
    }

    Draws draws() {
        return draws != null ? draws : (draws = new Draws(this));
    }

    boolean hasRead() {
        return terminal != null && terminal.linesRead > 0;
    }

    boolean sawEnd() {
        return terminal != null && terminal.sawEnd;
    }

    /** One of the Observation's lists. */
    List<Object> list(String name) {
        if (lists == null) lists = new LinkedHashMap<>();
        lists.putIfAbsent(name, new ArrayList<>());
        return lists.get(name);
    }

    /** The case that the calling thread belongs to, if that is still running. */
    static Case now() {
        Thread thread = Thread.currentThread();
        Case own = thread == MAIN || thread instanceof ForkJoinWorkerThread ? latest : BORN_IN.get()[0];
        if (own.stopped || own.reported) throw new Stop();
        return own;
    }

    Stop stop(String kind) {
        if (PlainRun.isOn) PlainRun.endWith(note(kind, new Throwable()));
        if (!stopped && kind != null) note(kind, new Throwable());
        stopped = true;
        return new Stop();
    }

    synchronized Map<String, Object> note(String kind, Throwable where) {
        return adopt(Json.of("step", step, "kind", kind, "frames", where == null ? null : frames(where)));
    }

    synchronized Map<String, Object> adopt(Map<String, Object> problem) {
        list("problems").add(problem);
        hasProblem = true;
        endsBatch |= LIMITS.contains(problem.get("kind"));
        return problem;
    }

    /** Takes on what the stand-ins did in a case within this one. */
    void adoptMarksOf(Case inner) {
        for (String mark : List.of("corrected", "unsure")) {
            if (inner.lists == null || !inner.lists.containsKey(mark)) continue;
            for (Object key : inner.list(mark)) if (!list(mark).contains(key)) list(mark).add(key);
        }
    }

    static List<Object> frames(Throwable where) {
        List<Object> frames = new ArrayList<>();
        for (StackTraceElement frame : where.getStackTrace()) {
            boolean own = Runner.submission.classes.containsKey(frame.getClassName()) && frame.getLineNumber() > 0;
            if (own && frames.size() < 8) frames.add(List.of(frame.getClassName(), frame.getLineNumber()));
        }
        return frames;
    }

    JsonWriter describe(JsonWriter out) {
        out.raw(VALUES);
        for (int i = 0; i < stepsDone; i++) (i > 0 ? out.raw(',') : out).value(values[i]);
        out.raw(']');
        if (after != null) out.raw(AFTER).value(after);
        if (terminal != null) terminal.describe(out);
        if (exitCode != 0) key(out, "exit").number(exitCode);
        if (setup != PLAIN && setup.get("writes") instanceof List<?> names) key(out, "files").value(Folder.read(Json.list(names)));
        if (Runner.showDraws && draws != null && draws.total > 0) {
            key(out, "draws").value(draws.counts);
            key(out, "lastLevel").number(draws.lastLevel);
            if (draws.site != null) key(out, "site").value(draws.site);
        }
        if (refusal != null && !hasRefusedProblem()) key(out, "caughtRefusal").value(refusal.getMessage());
        if (lists != null) for (String name : lists.keySet()) key(out, name).value(lists.get(name));
        return out.raw('}');
    }

    private boolean hasRefusedProblem() {
        return hasProblem && Json.map(list("problems").get(0)).get("kind").equals("refused");
    }

    static JsonWriter key(JsonWriter out, String name) {
        return out.raw(',').value(name).raw(':');
    }
}
