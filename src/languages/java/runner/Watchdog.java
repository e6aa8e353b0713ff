package rollgrade.runner;

import java.time.Duration;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * Ends the process when a case overruns, since nothing can stop a thread. It counts processor time and time spent
 * blocked. A thread that only waits for a busy machine is neither.
 */
final class Watchdog extends Thread {
    private static final int TICK_MS = 20;
    /** Reading the processor time is slow at first, so it starts after this share of a case's limit. Most batches are over by then. */
    private static final int GRACE_DIVISOR = 4;
    private static final int MAX_THREADS = 100;
    private static final ThreadGroup STUDENTS = Case.MAIN.getThreadGroup();

    static volatile long earnedMicros;
    private static volatile int[] limitsMs = {0, 0};
    /** Time beyond the limits. A new array restarts the count. */
    private static volatile int[] extraMs = {0};
    private static volatile boolean awaitingThreads;
    private static byte[] reserve = new byte[1 << 18];

    Watchdog() {
        super(STUDENTS.getParent(), "watchdog");
        setDaemon(true);
    }

    static void watch(int caseMs, int batchMs) {
        limitsMs = new int[] {caseMs, batchMs};
        earnedMicros = 0;
        restartClock(0);
    }

    static void restartClock(int moreMs) {
        extraMs = new int[] {moreMs};
    }

    static void allowMore(int moreMs) {
        extraMs[0] += moreMs;
    }

    /** Leaves room to report that there is no room. */
    static void releaseReserve() {
        reserve = null;
    }

    /** A program is over when its last thread is, as in a JVM of its own. */
    static void awaitThreads() throws InterruptedException {
        while (STUDENTS.activeCount() > 1 && !Case.latest.stopped) {
            Thread waitedFor = null;
            for (Thread thread : others()) if (thread != null && !thread.isDaemon()) waitedFor = thread;
            if (waitedFor == null) break;
            awaitingThreads = true;
            waitedFor.join(TICK_MS);
        }
        if (awaitingThreads) awaitingThreads = false;
    }

    static boolean hasStrays() {
        for (Thread thread : others()) if (thread != null && !(thread instanceof ForkJoinWorkerThread)) return true;
        return false;
    }

    private static Thread[] others() {
        Thread[] threads = new Thread[MAX_THREADS + 1];
        for (int i = STUDENTS.enumerate(threads) - 1; i >= 0; i--) if (threads[i] == Case.MAIN) threads[i] = null;
        return threads;
    }

    @Override
    public void run() {
        int[] watched = null, counted = null;
        Case seen = null;
        long ticks = 0, lastMs = 0, caseMs = 0, batchMs = 0;
        while (true) {
            try {
                Thread.sleep(TICK_MS);
                int[] limits = limitsMs;
                if (limits != watched) ticks = caseMs = batchMs = 0;
                watched = limits;
                int graceTicks = 2 + Math.min(10, limits[0] / GRACE_DIVISOR / TICK_MS);
                if (limits[0] == 0 || ++ticks < graceTicks) continue;
                if (ticks % 25 == 0) Runner.heartbeat();

                long usedMs = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ofMillis(ticks * TICK_MS)).toMillis();
                long spentMs = ticks == graceTicks ? 0 : Math.max(usedMs - lastMs, allBlocked() ? TICK_MS : 0);
                lastMs = usedMs;
                Case now = Case.latest;
                int[] extra = extraMs;
                if (extra != counted) caseMs = batchMs = 0;
                counted = extra;
                caseMs = now == seen ? caseMs + spentMs : 0;
                batchMs += spentMs;
                boolean ignoresStop = now == seen && now.stopped && caseMs >= 5 * TICK_MS;
                seen = now;
                if (STUDENTS.activeCount() > MAX_THREADS) end(limits, now, "threads");
                else if (caseMs >= limits[0] + extra[0] || ignoresStop) end(limits, now, awaitingThreads ? "threads" : overrun());
                else if (batchMs >= limits[1] + extra[0] + earnedMicros / 1000) end(limits, now, "slow");
            } catch (OutOfMemoryError full) {
                releaseReserve();
            } catch (InterruptedException notByStudents) {
                return;
            }
        }
    }

    /** A heap that is nearly full spends its time collecting, and which limit comes first must not be chance. */
    private static String overrun() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() * 0.6 ? "memory" : "time";
    }

    private static boolean allBlocked() {
        for (Thread thread : others()) if (thread != null && thread.getState() == State.RUNNABLE) return false;
        return Case.MAIN.getState() != State.RUNNABLE;
    }

    private static void end(int[] limits, Case now, String kind) {
        releaseReserve();
        synchronized (Runner.class) {
            if (limits != limitsMs || now.reported) return;
            if (!now.stopped) now.note(kind, null);
            now.stopped = true;
            if (ClassRun.running != null) ClassRun.running.giveUp(Json.map(now.list("problems").get(now.list("problems").size() - 1)), 1);
            Runner.report(now, false);
            Runner.endBatch(true, null);
        }
    }
}
