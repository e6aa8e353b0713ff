package rollgrade.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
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
    private static final StringBuilder REPORT = new StringBuilder();
    private static long sent;
    private static boolean careful;

    static Submission submission;

    public static void main(String[] args) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8), 1 << 16);
        PrintStream errors = System.err;
        new Watchdog().start();
        try {
            for (String line; (line = requests.readLine()) != null; ) {
                Map<String, Object> request = Json.map(Json.parse(line));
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
        List<Object> domains = Json.list(batch.get("domains"));
        List<Object> setups = Json.list(batch.get("cases"));
        Steps steps = new Steps(Json.list(batch.get("steps")), Json.flag(batch.get("keepGoing")));
        careful = Json.flag(batch.get("careful"));
        int count = 1;
        for (Object domain : domains) count *= Json.list(domain).size();
        if (setups != null) count = setups.size();

        StandIns.begin(Json.map(batch.get("standIns")), Json.flag(batch.get("trace")));
        Watchdog.watch(Json.number(batch.get("caseMs")), Json.number(batch.get("batchMs")));
        for (int i = Json.number(batch.get("from")); i < count; i++) {
            Map<String, Object> setup = setups == null ? null : Json.map(setups.get(i));
            Case now = Case.begin(setup);
            steps.run(now, inputs(domains, setup == null ? i : Json.number(setup.get("at"))));
            if (sent > MAX_BATCH_BYTES) now.note("output", null, null);
            report(now, careful);
            if (now.endsBatch) return now.endsProcess || Watchdog.hasStrays();
        }
        return Watchdog.hasStrays();
    }

    private static Object[] inputs(List<Object> domains, int at) {
        Object[] inputs = new Object[domains.size()];
        for (int i = inputs.length - 1; i >= 0; i--) {
            List<Object> domain = Json.list(domains.get(i));
            inputs[i] = domain.get(at % domain.size());
            at /= domain.size();
        }
        return inputs;
    }

    static synchronized void report(Case done, boolean atOnce) {
        if (done.reported) return;
        done.reported = true;
        done.describe(REPORT).append('\n');
        if (atOnce || REPORT.length() > 1 << 16) flush();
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
        Json.write(REPORT.append('.'), end).append('\n');
        flush();
        sent = 0;
        if (restart) Runtime.getRuntime().halt(0);
    }

    static synchronized void enter(Bound method) {
        method.entered = true;
        if (!careful) return;
        REPORT.append('+').append(method.key).append('\n');
        flush();
    }

    static synchronized void heartbeat() {
        REPORT.append('\n');
        flush();
    }

    private static void flush() {
        try {
            HARNESS.write(REPORT.toString().getBytes(UTF_8));
        } catch (IOException harnessIsGone) {
            Runtime.getRuntime().halt(1);
        }
        sent += REPORT.length();
        REPORT.setLength(0);
    }
}
