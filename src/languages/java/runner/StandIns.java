package rollgrade.runner;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sits in front of each of the spec's methods, to put its calls to the harness or to record them. */
public final class StandIns {
    static Map<String, Object> traced;
    /** How the steps made each of their objects, and what they have done to it since. */
    static final Map<Object, Map<String, Object>> ORIGINS = new IdentityHashMap<>();
    static boolean keepsOrigins;
    private static final Map<String, Map<String, Object>> LASTING = new HashMap<>();

    static void begin(Map<String, Object> standIns, boolean trace) {
        traced = trace ? new LinkedHashMap<>() : null;
        keepsOrigins = trace || standIns != null;
        LASTING.clear();
        for (BoundMethod method : Runner.submission.numbered) method.standIn = standIns == null ? null : Json.map(standIns.get(method.key));
    }

    /** Returns whether the call must go through `call`. */
    public static boolean enter(int number) {
        BoundMethod method = Runner.submission.numbered[number];
        if (!method.entered) Runner.enter(method);
        return method.standIn != null || traced != null;
    }

    public static Object call(int number, Object self, Object[] arranged) throws Throwable {
        BoundMethod method = Runner.submission.numbered[number];
        Case now = Case.now();
        Object[] args = method.inSpecOrder(arranged);
        Map<String, Object> question = Json.of("call", describe(method, self, args));
        if (traced != null) return trace(now, method, self, arranged, question);

        boolean runOwn = Json.flag(method.standIn.get("runOwn"));
        int[] levels = new int[Json.number(method.standIn.get("draws"))];
        Object own = null;
        if (runOwn) {
            boolean wasAside = now.draws().aside;
            now.draws().aside |= levels.length > 0;
            own = method.callOwn(self, arranged);
            now.draws().aside = wasAside;
            question.put("own", Json.of("value", Encoder.described(own), "after", Encoder.described(args)));
        }
        for (int i = 0; i < levels.length; i++) levels[i] = now.draws().level();
        String text = JsonWriter.text(question);
        Map<String, Object> reply = LASTING.get(text);
        if (reply == null) {
            question.putAll(Json.of("levels", levels, "at", now.at, "read", now.terminal().linesRead));
            reply = Runner.ask(question);
            if (Json.flag(reply.get("lasting"))) LASTING.put(text, reply);
        }
        if (reply.get("mark") instanceof String mark && !now.list(mark).contains(method.key)) now.list(mark).add(method.key);
        Map<String, Object> answer = Json.map(reply.get("give"));
        if (answer == null) return runOwn ? own : method.callOwn(self, arranged);

        if (answer.get("after") instanceof List<?> after) method.overwrite(arranged, after);
        if (answer.get("out") instanceof String out) now.terminal().replay(out, Json.number(answer.get("read")));
        Class<?> type = method.returnType();
        if (!method.isVoid) return Arguments.make(answer.get("value"), method.genericReturnType());
        // The student's method may return something although the spec's does not.
        if (runOwn || type == void.class) return own;
        return args.length > 0 && type.isInstance(args[0]) ? args[0] : Arguments.zero(type);
    }

    /** `contents` is a second copy of the argument for a stand-in to store, since the constructor may spoil its own. */
    static Object construct(BoundMethod constructor, Object[] args, Object contents) throws Throwable {
        Object[] arranged = constructor.arrange(args);
        if (!keepsOrigins) return constructor.call(null, arranged);
        Map<String, Object> origin = Json.of("made", constructor.key, "args", Encoder.described(args));
        Object object;
        try {
            object = constructor.call(null, arranged);
        } catch (RuntimeException crash) {
            if (contents == null) throw crash;
            object = constructor.instance();
        }
        if (contents != null) {
            Field holder = Runner.submission.field(object, (String) constructor.standIn.get("field"));
            holder.set(object, Arguments.make(contents, holder.getGenericType()));
            Case.now().list("corrected").add(constructor.key);
        }
        ORIGINS.put(object, origin);
        return object;
    }

    /** An object of the course's library is known, as the student's are, by how the steps made and used it. */
    static Object callInLibrary(BoundMethod method, Object self, Object[] args) throws Throwable {
        Object described = keepsOrigins ? Encoder.described(args) : null;
        Object result = method.callInLibrary(self, args);
        if (keepsOrigins && method.isConstructor) ORIGINS.put(result, Json.of("made", method.key, "args", described));
        else if (keepsOrigins) noteStep(method, self, args);
        return result;
    }

    static Object originOf(Object object) {
        Map<String, Object> origin = ORIGINS.get(object);
        return origin != null ? origin : Json.of("opaque", object.getClass().getSimpleName());
    }

    /** What an object answers may depend on the steps that it has taken part in. An origin is replaced, never changed. */
    static void noteStep(BoundMethod method, Object self, Object[] args) {
        Map<Object, Map<String, Object>> updated = new IdentityHashMap<>();
        for (int i = -1; i < args.length; i++) {
            Object object = i < 0 ? self : args[i];
            Map<String, Object> origin = ORIGINS.put(object, Json.of("opaque", "this"));
            if (origin != null) {
                List<Object> since = new ArrayList<>(Json.list(origin.getOrDefault("since", List.of())));
                since.add(describe(method, self, args));
                updated.put(object, Json.of("made", origin.get("made"), "args", origin.get("args"), "since", since));
                ORIGINS.put(object, origin);
            } else ORIGINS.remove(object);
        }
        ORIGINS.putAll(updated);
    }

    private static Object describe(BoundMethod method, Object self, Object[] args) {
        return Json.of("method", method.key, "on", method.isStatic ? null : Encoder.described(self), "args", Encoder.described(args));
    }

    private static Object trace(Case now, BoundMethod method, Object self, Object[] arranged, Map<String, Object> record) throws Throwable {
        String call = JsonWriter.text(record);
        int lines = now.terminal().linesRead;
        int draws = now.draws().total;
        int printed = now.terminal().size();
        Object value = method.callOwn(self, arranged);
        record.put("value", Encoder.described(value));
        record.put("after", Encoder.described(method.inSpecOrder(arranged)));
        if (now.terminal().size() > printed) record.put("out", now.terminal().since(printed));
        if (now.terminal().linesRead == lines && now.draws().total == draws) traced.putIfAbsent(call, record);
        else {
            record.putAll(Json.of("lines", List.of(lines, now.terminal().linesRead), "draws", List.of(draws, now.draws().total)));
            now.list("effects").add(record);
        }
        return value;
    }
}
