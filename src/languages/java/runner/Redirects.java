package rollgrade.runner;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/** Where the rewritten classes call instead of the JDK. The list of what leads here is in redirects.ts. */
public final class Redirects {
    private static final long CLOCK_START_MS = 1_600_000_000_000L;
    private static final long MAX_NAP_MS = 20;

    public static double random() {
        return Case.now().draws().fraction();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, new SteeredRandom());
    }

    public static UUID randomUUID() {
        long bits = new SteeredRandom().nextLong();
        return new UUID(bits, bits * 0x9e3779b97f4a7c15L);
    }

    public static RandomGenerator getDefault() {
        return new SteeredRandom();
    }

    public static RandomGenerator of(String algorithm) {
        return new SteeredRandom();
    }

    public static RandomGenerator create(RandomGeneratorFactory<?> factory) {
        return new SteeredRandom();
    }

    public static RandomGenerator create(RandomGeneratorFactory<?> factory, long seed) {
        return new SteeredRandom();
    }

    public static long nanoTime() {
        return Case.now().draws().clockNanos(0);
    }

    public static long currentTimeMillis() {
        return CLOCK_START_MS + nanoTime() / 1_000_000;
    }

    /** A pause for effect takes no time here, but one that outlasts the limit ends the case. */
    public static void sleep(long ms) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException("sleep interrupted");
        if (!holdsUpProgram(ms)) return;
        Case now = Case.now();
        now.terminal().pausedMs += Math.max(1, Math.min(ms, Integer.MAX_VALUE));
        if (now.terminal().pausedMs >= Runner.submission.pauseMs) throw now.stop("pause");
        now.draws().clockNanos(ms);
        // After a long silence main may be polling another thread, which needs real time to get on.
        boolean isLong = now.terminal().pausedMs >= Runner.submission.pauseMs / 4;
        if (isLong && Thread.currentThread() == Case.MAIN && Watchdog.hasStrays()) Thread.sleep(MAX_NAP_MS);
    }

    /** Another thread's sleep delays nobody until the main one waits, so until then it naps for real, and briefly. */
    private static boolean holdsUpProgram(long ms) throws InterruptedException {
        for (long napped = 0; napped < Math.min(Math.max(1, ms), MAX_NAP_MS); napped++) {
            // Ends the thread if its case is over.
            Case.now();
            // On a busy machine main may be held up at one of the runner's own locks, which is no waiting.
            Thread.State main = Case.MAIN.getState();
            if (Thread.currentThread() == Case.MAIN || main != Thread.State.RUNNABLE && main != Thread.State.BLOCKED) return true;
            Thread.sleep(1);
        }
        return false;
    }

    public static void sleep(long ms, int nanos) throws InterruptedException {
        sleep(ms);
    }

    public static void sleep(Duration duration) throws InterruptedException {
        sleep(duration.toMillis());
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        sleep(unit.toMillis(amount));
    }

    public static void exit(int status) {
        if (PlainRun.isOn) System.exit(status);
        Case now = Case.now();
        now.exitCode = status;
        throw now.stop(now.inProgram ? null : "exit");
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        exit(status);
    }

    public static Process start(ProcessBuilder builder) {
        return new ClearScreen("java.lang.ProcessBuilder", builder.command().toArray(new String[0]));
    }

    public static Process exec(Runtime runtime, String[] command) {
        return new ClearScreen("java.lang.Runtime.exec", command);
    }

    public static Process exec(Runtime runtime, String command) {
        return exec(runtime, new String[] {command});
    }

    public static Console console() {
        return new Console();
    }

    /** Takes the place of a call that the guard refused. */
    public static Throwable refuse(String what) {
        return new Refusal(what);
    }

    static final class Refusal extends SecurityException {
        Refusal(String what) {
            super(what);
            // The program may catch it, or exit over it, and then go wrong through no fault of its own.
            if (PlainRun.isOn) PlainRun.endWith(Steps.explain(this, Case.latest));
            if (Case.latest.refusal == null) Case.latest.refusal = this;
        }
    }
}
