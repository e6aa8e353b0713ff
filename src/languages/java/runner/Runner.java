package rollgrade.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Holds one submission, runs the cases that the harness sends, and reports what happened. See model/protocol.ts. */
public final class Runner {
    private static final int MAX_BATCH_BYTES = 16 << 20;
    private static final OutputStream HARNESS = new FileOutputStream(FileDescriptor.out);
    private static final Json REQUESTS = new Json(new FileInputStream(FileDescriptor.in));
    private static final JsonWriter REPORT = new JsonWriter();
    private static long sent;
    private static boolean careful;
    static boolean showDraws;
    /** The batch's stand-ins and edit as text, or null if it has none. Only tests need it, as they do the notes. */
    static String repairs;
    static final List<Map<String, Object>> notes = new ArrayList<>();

    static Submission submission;

    public static void main(String[] args) throws IOException {
        PrintStream errors = System.err;
        new Watchdog().start();
        try {
            for (Map<String, Object> request; (request = Json.map(REQUESTS.next())) != null; ) {
                boolean restart = false;
                if (request.containsKey("load")) {
                    submission = new Submission(Json.map(request.get("load")));
                    Statics.discard();
                } else restart = run(Json.map(request.get("run")));
                endBatch(restart, null);
            }
        } catch (Throwable fault) {
            fault.printStackTrace(errors);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Returns whether this process is no longer fit for other cases. */
    private static boolean run(Map<String, Object> batch) throws IOException {
        List<Object> lists = Json.list(batch.get("domains"));
        Object[][] domains = new Object[lists.size()][];
        List<Object> setups = Json.list(batch.get("cases"));
        List<Object> derived = Json.list(batch.get("derived"));
        boolean continues = "continue".equals(batch.get("state"));
        boolean keeps = continues || "keep".equals(batch.get("state"));
        careful = Json.flag(batch.get("careful"));
        showDraws = Json.flag(batch.get("showDraws"));
        int count = 1;
        for (int i = 0; i < domains.length; i++) count *= (domains[i] = Json.list(lists.get(i)).toArray()).length;
        if (setups != null) count = setups.size();

        if (submission.unitTests != null) readForTests(batch);
        StandIns.begin(Json.map(batch.get("standIns")), Json.flag(batch.get("trace")));
        VariantMeter.begin(Json.map(batch.get("meter")));
        Steps steps = new Steps(Json.list(batch.get("steps")), Json.flag(batch.get("keepGoing")));
        Watchdog.watch(Json.number(batch.get("caseMs")), Json.number(batch.get("batchMs")));
        int eachMicros = Json.number(batch.get("eachMicros"));
        for (int i = Json.number(batch.get("from")); i < count; i++) {
            Map<String, Object> setup = setups == null ? null : Json.map(setups.get(i));
            Case now = Case.begin(setup == null ? Case.PLAIN : setup, setup == null ? i : Json.number(setup.get("at")), steps.count());
            steps.run(now, inputs(domains, derived, now.at), !keeps || i == 0 && !continues);
            if (sent > MAX_BATCH_BYTES) now.note("output", null);
            report(now, careful);
            Watchdog.earnedMicros += eachMicros;
            if (now.endsBatch) return now.endsProcess || Watchdog.hasStrays();
        }
        return Watchdog.hasStrays();
    }

    private static void readForTests(Map<String, Object> batch) throws IOException {
        Map<String, Object> asked = Json.of("standIns", batch.get("standIns"), "meter", batch.get("meter"));
        repairs = asked.isEmpty() ? null : JsonWriter.text(asked);
        notes.clear();
        for (Object note : Json.list(batch.getOrDefault("remembered", List.of()))) {
            notes.add(Json.map(new Json(new ByteArrayInputStream((note + "\n").getBytes(UTF_8))).next()));
        }
    }

    private static Object[] inputs(Object[][] domains, List<Object> derived, int at) {
        Object[] inputs = new Object[domains.length + derived.size()];
        for (int i = domains.length; i < inputs.length; i++) inputs[i] = Json.list(derived.get(i - domains.length)).get(at);
        for (int i = domains.length - 1; i >= 0; i--) {
            inputs[i] = domains[i][at % domains[i].length];
            at /= domains[i].length;
        }
        return inputs;
    }

    /** Holding the lock keeps a heartbeat from following the question, which must be the last line that was sent. */
    static synchronized Map<String, Object> ask(Map<String, Object> question) throws IOException {
        REPORT.raw('?').value(question).raw('\n');
        flush();
        Object reply = REQUESTS.next();
        if (reply == null) Runtime.getRuntime().halt(1);
        return Json.map(reply);
    }

    static synchronized void report(Case done, boolean atOnce) {
        if (done.reported) return;
        done.reported = true;
        done.describe(REPORT).raw('\n');
        if (atOnce || REPORT.size > 1 << 16) flush();
    }

    static synchronized void endBatch(boolean restart, String note) {
        Watchdog.watch(0, 0);
        List<String> entered = new ArrayList<>();
        for (BoundMethod method : submission.methods.values()) {
            if (method.entered) entered.add(method.key);
            method.entered = false;
        }
        Object traced = StandIns.traced == null ? null : StandIns.traced.values().toArray();
        REPORT.raw('.').value(Json.of("entered", entered, "restart", restart, "remember", note, "traced", traced, "metered", VariantMeter.end())).raw('\n');
        flush();
        sent = 0;
        if (restart) Runtime.getRuntime().halt(0);
    }

    static synchronized void enter(BoundMethod method) {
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
