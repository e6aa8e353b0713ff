package rollgrade.runner;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sits in front of each of the spec's methods, to answer in its place or to record what it answers. */
public final class StandIns {
    static Map<String, Map<String, Object>> traced;
    /** For objects that the case's steps constructed: the object, its arguments as JSON, and the steps done to it. */
    static final List<Object[]> constructed = new ArrayList<>();
    private static boolean active;

    static void begin(Map<String, Object> standIns, boolean trace) {
        traced = trace ? new LinkedHashMap<>() : null;
        active = trace || standIns != null;
        for (Bound method : Runner.submission.numbered) {
            method.standIn = standIns == null ? null : Json.map(standIns.get(method.key));
            if (method.standIn != null && method.standIn.containsKey("answers")) method.answers = Json.map(method.standIn.get("answers"));
        }
    }

    /** Returns whether the call must go through `call`. */
    public static boolean enter(int number) {
        Bound method = Runner.submission.numbered[number];
        if (!method.entered) Runner.enter(method);
        return method.standIn != null || traced != null;
    }

    public static Object call(int number, Object self, Object[] arranged) throws Throwable {
        Bound method = Runner.submission.numbered[number];
        Case now = Case.now();
        Object[] args = method.inSpecOrder(arranged);
        String before = keyOf(method, self, args, true);
        if (traced != null) return trace(now, method, self, arranged, before);

        boolean runOwn = Json.flag(method.standIn.get("runOwn"));
        Map<String, Object> dice = Json.map(method.standIn.get("dice"));
        Map<String, Object> answer = recorded(method, before, self, args);
        if (answer == null && !runOwn) answer = effect(now, method, before, 0);
        Object own = null;
        if (runOwn || answer == null && dice == null) {
            boolean wasAside = now.dice().aside;
            now.dice().aside |= dice != null;
            own = method.callOwn(self, arranged);
            now.dice().aside = wasAside;
            if (answer == null && runOwn) answer = effect(now, method, before, 1);
        }
        if (dice != null) answer = thrown(now, dice, args.length);
        return answer == null ? own : give(now, method, args, answer, runOwn, own);
    }

    /** `contents` is a second copy of the argument for a stand-in to store, since the constructor may spoil its own. */
    static Object construct(Bound constructor, Object[] args, Object contents) throws Throwable {
        Object[] arranged = constructor.arrange(args);
        if (!active) return constructor.call(null, arranged);
        Case now = Case.now();
        String key = Values.json(args);
        String field = constructor.standIn == null ? null : (String) constructor.standIn.get("field");
        Object object;
        try {
            object = constructor.call(null, arranged);
        } catch (RuntimeException crash) {
            if (field == null) throw crash;
            object = constructor.instance();
        }
        if (field != null) {
            Field holder = Values.field(object, field);
            holder.set(object, Values.toJava(contents, holder.getType()));
            now.list("corrected").add(constructor.key);
        }
        constructed.add(new Object[] {object, key, ""});
        return object;
    }

    /** What an object answers may depend on the steps that it has taken part in. */
    static void noteStep(Bound method, Object self, Object[] args) {
        for (int i = 0; i < constructed.size(); i++) {
            Object[] made = constructed.get(i);
            boolean isArgument = false;
            for (Object arg : args) isArgument |= arg == made[0];
            if (isArgument || made[0] == self) made[2] += (isArgument ? "<" : ">") + method.key + argumentsKey(args);
        }
    }

    private static Object give(Case now, Bound method, Object[] args, Map<String, Object> answer, boolean ranOwn, Object own)
            throws ClassNotFoundException {
        String was = Values.json(args);
        List<Object> after = Json.list(answer.get("after"));
        for (int i = 0; after != null && i < args.length; i++) {
            Object contents = after.get(i);
            if (contents instanceof List<?> && Json.flag(method.standIn.get("sorts"))) Json.list(contents).sort(null);
            Values.overwrite(args[i], contents);
        }
        List<Object> lines = Json.list(answer.get("lines"));
        if (!ranOwn && answer.get("out") instanceof String out) {
            now.terminal().replay(out, lines == null ? now.terminal().linesRead : Json.number(lines.get(1)));
        }
        Object value = answer.get("value");
        boolean same = ranOwn && was.equals(Values.json(args))
                && (method.isVoid || JsonWriter.text(value).equals(JsonWriter.text(Values.plain(own))));
        if (!same && !now.list("corrected").contains(method.key)) now.list("corrected").add(method.key);
        Class<?> type = method.returnType();
        if (!method.isVoid) return Values.toJava(value, type);
        // The student's method may return something although the spec's does not.
        if (ranOwn || type == void.class) return own;
        return args.length > 0 && type.isInstance(args[0]) ? args[0] : Values.zero(type);
    }

    private static Map<String, Object> recorded(Bound method, String key, Object self, Object[] args) {
        Map<String, Object> answers = method.answers;
        if (answers == null || key == null) return null;
        if (!method.isStatic && !answers.containsKey(key)) return Json.map(answers.get(keyOf(method, self, args, false)));
        if (answers.containsKey(key) || !Json.flag(method.standIn.get("anyOrder"))) return Json.map(answers.get(key));
        Object[] sorted = args.clone();
        for (int i = 0; i < sorted.length; i++) {
            if (sorted[i] instanceof int[] numbers) Arrays.sort((int[]) (sorted[i] = numbers.clone()));
        }
        return Json.map(answers.get(keyOf(method, self, sorted, true)));
    }

    /** What the reference's method did with these arguments, beginning (0) or ending (1) at this line of input. */
    private static Map<String, Object> effect(Case now, Bound method, String before, int end) {
        for (Object candidate : Json.list(now.setup.getOrDefault("effects", List.of()))) {
            Map<String, Object> effect = Json.map(candidate);
            boolean here = Json.number(Json.list(effect.get("lines")).get(end)) == now.terminal().linesRead;
            if (here && effect.get("method").equals(method.key) && effect.get("before").equals(before)) return effect;
        }
        return null;
    }

    private static Map<String, Object> thrown(Case now, Map<String, Object> dice, int arity) {
        int count = Json.number(dice.get("count"));
        int into = Json.number(dice.get("into"));
        List<Object> faces = new ArrayList<>();
        for (int i = 0; i < Math.max(1, count); i++) faces.add((int) (now.dice().draw() * Json.number(dice.get("faces"))) + 1);
        if (into < 0) return Map.of("value", count == 0 ? faces.get(0) : faces);
        Object[] after = new Object[arity];
        after[into] = faces;
        return Map.of("after", Arrays.asList(after));
    }

    private static Object trace(Case now, Bound method, Object self, Object[] arranged, String before) throws Throwable {
        int lines = now.terminal().linesRead;
        int draws = now.dice().total;
        int printed = now.terminal().size();
        String was = Values.json(arranged);
        Object value = method.callOwn(self, arranged);
        if (before == null) return value;
        Map<String, Object> answer = new LinkedHashMap<>();
        answer.put("value", Values.plain(value));
        boolean isPure = now.terminal().linesRead == lines && now.dice().total == draws;
        if (!isPure || !was.equals(Values.json(arranged))) answer.put("after", Values.plain(method.inSpecOrder(arranged)));
        if (now.terminal().size() > printed) answer.put("out", now.terminal().since(printed));
        if (isPure) {
            traced.putIfAbsent(method.key, new LinkedHashMap<>());
            traced.get(method.key).putIfAbsent(before, answer);
        } else {
            answer.put("method", method.key);
            answer.put("before", before);
            answer.put("lines", List.of(lines, now.terminal().linesRead));
            answer.put("draws", List.of(draws, now.dice().total));
            now.list("effects").add(answer);
        }
        return value;
    }

    /**
     * Names a call by its arguments, after those that its object was constructed from and, with `history`, the steps
     * done to it since. Null where no step constructed the object.
     */
    private static String keyOf(Bound method, Object self, Object[] args, boolean history) {
        if (method.isStatic) return Values.json(args);
        for (Object[] made : constructed) if (made[0] == self) return made[1] + (history ? (String) made[2] : "") + argumentsKey(args);
        return null;
    }

    /** An object among the arguments goes by how it was constructed, since its fields are the student's own. */
    private static String argumentsKey(Object[] args) {
        Object[] named = args.clone();
        for (int i = 0; i < named.length; i++) for (Object[] made : constructed) if (made[0] == args[i]) named[i] = made[1];
        return Values.json(named);
    }
}
