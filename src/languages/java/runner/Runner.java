package rollgrade.runner;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds one submission, runs the cases that the harness sends, and reports what happened. See run/protocol.ts. */
public final class Runner {
    private static final int MAX_BATCH_BYTES = 16 << 20;
    private static final OutputStream HARNESS = new FileOutputStream(FileDescriptor.out);
    private static final JsonWriter REPORT = new JsonWriter();
    private static long sent;
    private static boolean careful;
    static boolean showDraws;

    static Submission submission;

    public static void main(String[] args) throws IOException {
        Json requests = new Json(new FileInputStream(FileDescriptor.in));
        PrintStream errors = System.err;
        new Watchdog().start();
        try {
            for (Map<String, Object> request; (request = Json.map(requests.next())) != null; ) {
                boolean restart = false;
                if (request.containsKey("load")) submission = new Submission(Json.map(request.get("load")));
                else restart = run(Json.map(request.get("run")));
                endBatch(restart);
            }
        } catch (Throwable fault) {
            fault.printStackTrace(errors);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Returns whether this process is no longer fit for other cases. */
    private static boolean run(Map<String, Object> batch) {
        List<Object> lists = Json.list(batch.get("domains"));
        Object[][] domains = new Object[lists.size()][];
        List<Object> setups = Json.list(batch.get("cases"));
        Steps steps = new Steps(Json.list(batch.get("steps")), Json.flag(batch.get("keepGoing")));
        careful = Json.flag(batch.get("careful"));
        showDraws = Json.flag(batch.get("showDraws"));
        int count = 1;
        for (int i = 0; i < domains.length; i++) count *= (domains[i] = Json.list(lists.get(i)).toArray()).length;
        if (setups != null) count = setups.size();

        StandIns.begin(Json.map(batch.get("standIns")), Json.flag(batch.get("trace")));
        Watchdog.watch(Json.number(batch.get("caseMs")), Json.number(batch.get("batchMs")));
        int eachMicros = Json.number(batch.get("eachMicros"));
        for (int i = Json.number(batch.get("from")); i < count; i++) {
            Map<String, Object> setup = setups == null ? null : Json.map(setups.get(i));
            Case now = Case.begin(setup == null ? Map.of() : setup, steps.count());
            steps.run(now, inputs(domains, setup == null ? i : Json.number(setup.get("at"))));
            if (sent > MAX_BATCH_BYTES) now.note("output", null, null);
            report(now, careful);
            Watchdog.earnedMicros += eachMicros;
            if (now.endsBatch) return now.endsProcess || Watchdog.hasStrays();
        }
        return Watchdog.hasStrays();
    }

    private static Object[] inputs(Object[][] domains, int at) {
        Object[] inputs = new Object[domains.length];
        for (int i = inputs.length - 1; i >= 0; i--) {
            inputs[i] = domains[i][at % domains[i].length];
            at /= domains[i].length;
        }
        return inputs;
    }

    static synchronized void report(Case done, boolean atOnce) {
        if (done.reported) return;
        done.reported = true;
        done.describe(REPORT).raw('\n');
        if (atOnce || REPORT.size > 1 << 16) flush();
    }

    static synchronized void endBatch(boolean restart) {
        Watchdog.watch(0, 0);
        Map<String, Object> end = new LinkedHashMap<>();
        List<String> entered = new ArrayList<>();
        for (Bound method : submission.methods.values()) {
            if (method.entered) entered.add(method.key);
            method.entered = false;
        }
        end.put("entered", entered);
        end.put("restart", restart);
        if (StandIns.traced != null) end.put("answers", StandIns.traced);
        REPORT.raw('.').value(end).raw('\n');
        flush();
        sent = 0;
        if (restart) Runtime.getRuntime().halt(0);
    }

    static synchronized void enter(Bound method) {
        method.entered = true;
        if (!careful) return;
        REPORT.raw('+').raw(JsonWriter.ascii(method.key)).raw('\n');
        flush();
    }

    static synchronized void heartbeat() {
        REPORT.raw('\n');
        flush();
    }

    private static void flush() {
        sent += REPORT.size;
        try {
            REPORT.sendTo(HARNESS);
        } catch (IOException harnessIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }
}
