package rollgrade.runner;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** Carries out a batch's steps for one case at a time. */
final class Steps {
    static final class Missing extends RuntimeException {
        Missing(String what) {
            super(what, null, false, false);
        }
    }

    /** An Expression of the protocol, taken apart once rather than for each of thousands of cases. */
    private static final class Expression {
        final String kind;
        final Object subject;
        final Expression on;
        final Expression[] args;
        /** Null if the submission lacks it, or this is no call. */
        final Bound method;

        Expression(Object json) {
            Map<String, Object> map = Json.map(json);
            kind = map.keySet().iterator().next().intern();
            subject = map.get(kind);
            method = kind == "call" || kind == "each" ? Runner.submission.methods.get(subject) : null;
            Object inner = kind == "sorted" ? subject : map.getOrDefault("on", map.get("of"));
            on = inner == null ? null : new Expression(inner);
            List<Object> given = Json.list(map.getOrDefault("args", List.of()));
            args = new Expression[given.size()];
            for (int i = 0; i < args.length; i++) args[i] = new Expression(given.get(i));
        }
    }

    private final Expression[] expressions;
    private final String[] saves;
    private final boolean keepGoing;
    private final Map<String, Object> variables = new HashMap<>();
    private Case now;
    private Object[] inputs;

    Steps(List<Object> steps, boolean keepGoing) {
        this.keepGoing = keepGoing;
        expressions = new Expression[steps.size()];
        saves = new String[steps.size()];
        for (int i = 0; i < saves.length; i++) {
            expressions[i] = new Expression(Json.map(steps.get(i)).get("expression"));
            saves[i] = (String) Json.map(steps.get(i)).get("save");
        }
    }

    int count() {
        return saves.length;
    }

    void run(Case now, Object[] inputs) {
        this.now = now;
        this.inputs = inputs;
        if (!StandIns.constructed.isEmpty()) StandIns.constructed.clear();
        for (int i = 0; i < saves.length && !now.stopped && (keepGoing || !now.hasProblem); i++) {
            now.step = i;
            Object shown = null;
            try {
                now.inProgram = expressions[i].method != null && expressions[i].method.isProgram;
                if (i == 0) Statics.refresh();
                Object result = evaluate(expressions[i], i == saves.length - 1);
                if (saves[i] != null) variables.put(saves[i], result);
                else shown = Values.plain(result);
                if (Runner.submission.startsThreads) Watchdog.awaitThreads();
                if (!now.inProgram) Statics.flushWriters();
            } catch (Throwable thrown) {
                if (saves[i] != null) variables.put(saves[i], thrown);
                if (!now.stopped) explain(thrown);
            }
            now.values[now.stepsDone++] = shown;
        }
    }

    private void explain(Throwable thrown) {
        if (thrown instanceof LinkageError) {
            // The JVM never tries a failed class again, and every case would fail in the same way.
            Statics.discard();
            now.endsBatch = true;
            if (thrown.getCause() != null) thrown = thrown.getCause();
        }
        if (thrown instanceof OutOfMemoryError) {
            Watchdog.releaseReserve();
            now.endsProcess = true;
            now.note("memory", null, null);
        } else if (thrown instanceof StackOverflowError) now.note("recursion", null, null);
        else if (thrown instanceof Missing) now.note("missing", thrown.getMessage(), null);
        else if (thrown instanceof Redirects.Refusal) now.note("refused", thrown.getMessage(), thrown);
        else if (now.sawEnd() && thrown instanceof NoSuchElementException) now.note("starved", null, thrown);
        else {
            String message = thrown.getMessage();
            now.note("crash", thrown.getClass().getSimpleName() + (message == null ? "" : ": " + message), thrown);
        }
    }

    private Object evaluate(Expression expression, boolean watchArguments) throws Throwable {
        if (expression.kind == "input") return inputs[(Integer) expression.subject];
        Object on = expression.on == null ? null : evaluate(expression.on, false);
        switch (expression.kind) {
            case "value":
                return expression.subject;
            case "variable":
                if (variables.get(expression.subject) instanceof Throwable earlier) throw earlier;
                return variables.get(expression.subject);
            case "field":
                return Values.get(Values.field(on, (String) expression.subject), on);
            case "sorted":
                List<Object> sorted = new ArrayList<>(Json.list(on));
                sorted.sort(null);
                return sorted;
            case "each":
                List<Object> elements = Json.list(on);
                Bound constructor = method(expression);
                Object array = Array.newInstance(constructor.owner(), elements.size());
                for (int i = 0; i < elements.size(); i++) {
                    Array.set(array, i, constructor.call(null, constructor.arrange(new Object[] {elements.get(i)})));
                }
                return array;
            default:
                Bound method = method(expression);
                if (!method.isConstructor) return call(method, on, arguments(expression), watchArguments);
                boolean stoodIn = method.standIn != null && expression.args.length == 1;
                return StandIns.construct(method, arguments(expression), stoodIn ? arguments(expression)[0] : null);
        }
    }

    private Object[] arguments(Expression call) throws Throwable {
        Object[] args = new Object[call.args.length];
        for (int i = 0; i < args.length; i++) args[i] = evaluate(call.args[i], false);
        return args;
    }

    private Object call(Bound method, Object self, Object[] args, boolean watchArguments) throws Throwable {
        Object[] arranged = method.arrange(args);
        if (!method.isProgram) Statics.openReaders(method.owner());
        Object[] before = watchArguments ? snapshot(args) : null;
        Object result = method.call(self, arranged);
        for (int i = 0; before != null && now.after == null && i < args.length; i++) {
            boolean same = before[i] instanceof int[] was ? Arrays.equals(was, (int[]) args[i])
                    : before[i] == null || before[i] == args[i] || JsonWriter.text(before[i]).equals(JsonWriter.text(Values.plain(args[i])));
            if (!same) now.after = snapshot(args);
        }
        StandIns.noteStep(method, self, args);
        return method.isVoid ? null : result;
    }

    /** Only arrays and lists of plain values are watched: an object's insides are the student's own business. */
    private static Object[] snapshot(Object[] args) {
        Object[] copy = new Object[args.length];
        for (int i = 0; i < args.length; i++) {
            if (args[i] != null && args[i].getClass().getClassLoader() == null) copy[i] = Values.plain(args[i]);
        }
        return copy;
    }

    private static Bound method(Expression expression) {
        if (expression.method == null) throw new Missing((String) expression.subject);
        return expression.method;
    }
}
