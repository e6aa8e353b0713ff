package rollgrade.runner;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One of the instructor's JUnit tests. A class in `junit/` runs it, and gives a label and a failure for each run. */
final class UnitTest {
    /** JUnit's own start is no part of a test's time, and nor are the classes that it loads on first use. */
    private static final int START_MS = 20_000;
    private static final int LOADING_MS = 750;
    /** A test's own timeout goes by the clock, which a busy machine can use up. */
    private static final int TRIES_ON_TIMEOUT = 3;
    private static final Pattern TIMED_OUT = Pattern.compile("timed out after|exceeded timeout");
    private static final int MAX_MESSAGE_CHARS = 600;

    private final String bridge;
    private final String owner;
    private final String name;
    private final String unfit;

    UnitTest(Map<String, Object> test) {
        bridge = (String) test.get("bridge");
        owner = (String) test.get("owner");
        name = (String) test.get("name");
        unfit = (String) test.get("unfit");
    }

    /** Notes a problem in the case unless the test passes. What it prints is the test's own to judge. */
    void run(Case now) throws Throwable {
        if (unfit != null) throw new UnknownError(unfit);
        Map<String, Object> traced = StandIns.traced;
        StandIns.traced = null;
        try {
            List<Object[]> runs = onJunit();
            for (int tries = 1; tries < TRIES_ON_TIMEOUT && !now.stopped && hasTimedOut(runs); tries++) {
                Statics.noteChanges(now);
                Statics.refresh(true);
                runs = onJunit();
            }
            if (!now.stopped) report(runs, now);
        } finally {
            StandIns.traced = traced;
            now.terminal().erase(0);
            Folder.wasUsed = true;
        }
    }

    @SuppressWarnings("unchecked")
    private List<Object[]> onJunit() throws Throwable {
        ClassLoader loader = Runner.submission.loader;
        Thread.currentThread().setContextClassLoader(loader);
        Watchdog.restartClock(START_MS);
        Method run = loader.loadClass(bridge).getMethod("run", Class.class, String.class, Runnable.class);
        Runnable begun = () -> Watchdog.restartClock(LOADING_MS);
        try {
            return (List<Object[]>) run.invoke(null, loader.loadClass(owner), name, begun);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static boolean hasTimedOut(List<Object[]> runs) {
        return runs.stream().anyMatch(run -> run[1] != null && TIMED_OUT.matcher(run[1].toString()).find());
    }

    private void report(List<Object[]> runs, Case now) {
        List<Object[]> failed = runs.stream().filter(run -> run[1] != null).toList();
        if (runs.isEmpty()) now.note("assertion", null).put("detail", "JUnit skipped it, or does not take it for a test");
        if (failed.isEmpty()) return;
        Throwable thrown = (Throwable) failed.get(0)[1];
        Throwable cause = thrown;
        for (int depth = 0; depth < 8 && isVerdict(cause) && cause.getCause() != null; depth++) cause = cause.getCause();
        boolean isLimit = cause instanceof VirtualMachineError || cause instanceof Redirects.Refusal;
        // The JVM never tries a failed class again.
        if (cause instanceof LinkageError) Statics.discard();
        Map<String, Object> problem = isVerdict(thrown) && !isLimit ? noteVerdict(thrown, cause, now) : Steps.explain(cause, now);
        problem.put("test", Json.of("line", lineIn(thrown), "run", failed.get(0)[0], "failed", failed.size(), "runs", runs.size()));
    }

    /** Whether JUnit or the test raised it, as against the student's code. */
    private static boolean isVerdict(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        return thrown instanceof AssertionError
                || thrown.getClass().getClassLoader() instanceof Libraries
                || frames.length > 0 && frames[0].getClassName().startsWith("org.junit.");
    }

    private static Map<String, Object> noteVerdict(Throwable thrown, Throwable cause, Case now) {
        String message = thrown.getMessage() == null ? "" : thrown.getMessage().replace("org.opentest4j.AssertionFailedError: ", "");
        Map<String, Object> problem = now.note("assertion", cause);
        problem.put("detail", message.length() > MAX_MESSAGE_CHARS ? message.substring(0, MAX_MESSAGE_CHARS) + "..." : message);
        return problem;
    }

    /** The line of the test itself or, failing that, of a method such as its setup. */
    private Integer lineIn(Throwable thrown) {
        Integer line = null;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().split("\\$")[0].equals(owner.split("\\$")[0]) || frame.getLineNumber() <= 0) continue;
            if (frame.getMethodName().equals(name) || frame.getMethodName().startsWith("lambda$" + name + "$")) return frame.getLineNumber();
            if (line == null) line = frame.getLineNumber();
        }
        return line;
    }
}
