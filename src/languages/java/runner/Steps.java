package rollgrade.runner;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Scanner;

/** Carries out a batch's steps for one case at a time. */
final class Steps {
    static final class Missing extends RuntimeException {
        Missing(String what) {
            super(what, null, false, false);
        }
    }

    /** What a variable holds if the step that was to fill it failed. */
    private record Failed(Throwable thrown) {}

    /** An Expression of the protocol, taken apart once rather than for each of thousands of cases. */
    private static final class Expression {
        static final String[] KINDS = {"input", "value", "variable", "call", "each", "list", "field", "sorted"};
        String kind;
        final Object subject;
        final Expression on;
        final Expression[] args;
        /** Null if the submission lacks it, or this is no call. */
        final BoundMethod method;
        final boolean isTest;

        Expression(Object json) {
            Map<String, Object> map = Json.map(json);
            for (String known : KINDS) if (map.containsKey(known)) kind = known;
            subject = map.get(kind);
            method = kind == "call" || kind == "each" ? Runner.submission.methods.get(subject) : null;
            isTest = method != null && Runner.submission.unitTests != null && Runner.submission.unitTests.tests.containsKey(subject);
            Object inner = kind == "sorted" ? subject : map.getOrDefault("on", map.get("of"));
            on = inner == null ? null : new Expression(inner);
            List<Object> given = Json.list(kind == "list" ? subject : map.getOrDefault("args", List.of()));
            args = new Expression[given.size()];
            for (int i = 0; i < args.length; i++) args[i] = new Expression(given.get(i));
            // The objects in a list are told apart by how they were made, should a method put them in another order.
            StandIns.keepsOrigins |= kind == "list";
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

    void run(Case now, Object[] inputs, boolean isFresh) {
        this.now = now;
        this.inputs = inputs;
        if (StandIns.keepsOrigins) StandIns.ORIGINS.clear();
        for (int i = 0; i < saves.length && !now.stopped && (keepGoing || !now.hasProblem); i++) {
            now.step = i;
            Object shown = null;
            try {
                now.inProgram = expressions[i].method != null && expressions[i].method.isProgram;
                if (i == 0) Statics.refresh(isFresh);
                Object result = evaluate(expressions[i], i == saves.length - 1);
                if (saves[i] != null) variables.put(saves[i], result);
                else shown = Encoder.observed(result);
                if (Runner.submission.startsThreads && !expressions[i].isTest) Watchdog.awaitThreads();
                if (!now.inProgram) Statics.flushWriters();
            } catch (Throwable thrown) {
                if (saves[i] != null) variables.put(saves[i], new Failed(thrown));
                if (!now.stopped) explain(thrown, now);
            }
            now.values[now.stepsDone++] = shown;
        }
    }

    /** Notes the problem that an exception stands for. */
    static Map<String, Object> explain(Throwable thrown, Case now) {
        // The runner's stand-in for a class of the JDK lacks this method, which is no fault of the program.
        if (thrown instanceof NoSuchMethodError && String.valueOf(thrown.getMessage()).contains("rollgrade.")) {
            return with(now.note("refused", thrown), "detail", thrown.getMessage().replaceAll("^.*rollgrade\\.runner\\.(\\w+\\$)?|\\.<init>|'", ""));
        }
        // What javac wrote is sound, so this is a fault of the rewriting.
        if (thrown instanceof VerifyError) return with(now.note("refused", thrown), "detail", "a form of code that the guard cannot check");
        if (thrown instanceof LinkageError) {
            // The JVM never tries a failed class again, and every case would fail in the same way.
            Statics.discard();
            now.endsBatch = true;
            if (thrown.getCause() != null) thrown = thrown.getCause();
        }
        if (thrown instanceof OutOfMemoryError) {
            Watchdog.releaseReserve();
            now.endsProcess = true;
            return now.note("memory", null);
        }
        if (thrown instanceof StackOverflowError) return now.note("recursion", null);
        if (thrown instanceof Missing) return with(now.note("missing", null), "detail", thrown.getMessage());
        // This is the whole body of a given method that did not compile; see fit-given.ts.
        if (thrown instanceof UnknownError) return with(now.note("unfit", null), "detail", String.valueOf(thrown.getMessage()));
        if (thrown instanceof Redirects.Refusal) return with(now.note("refused", thrown), "detail", thrown.getMessage());
        if (now.sawEnd() && thrown instanceof NoSuchElementException) return now.note("starved", thrown);
        return with(now.note("crash", thrown), "thrown", Encoder.thrown(thrown));
    }

    private static Map<String, Object> with(Map<String, Object> problem, String key, Object value) {
        problem.put(key, value);
        return problem;
    }

    private Object evaluate(Expression expression, boolean watchArguments) throws Throwable {
        if (expression.kind == "input") return inputs[(Integer) expression.subject];
        Object on = expression.on == null ? null : evaluate(expression.on, false);
        if (expression.kind == "call") return call(expression, on, watchArguments);
        switch (expression.kind) {
            case "value":
                return expression.subject;
            case "variable":
                if (variables.get(expression.subject) instanceof Failed earlier) throw earlier.thrown();
                return variables.get(expression.subject);
            case "field":
                return Runner.submission.field(on, (String) expression.subject).get(on);
            case "list":
                return new Json.Items(Arrays.asList(arguments(expression)));
            case "sorted":
                return Json.map(Runner.ask(Json.of("sort", Encoder.elementsOf(on))).get("give")).get("value");
            default:
                List<Object> elements = Json.list(on);
                Object array = Array.newInstance(method(expression).owner(), elements.size());
                for (int i = 0; i < elements.size(); i++) {
                    Array.set(array, i, StandIns.construct(expression.method, new Object[] {elements.get(i)}, null));
                }
                return array;
        }
    }

    private Object[] arguments(Expression call) throws Throwable {
        Object[] args = new Object[call.args.length];
        for (int i = 0; i < args.length; i++) args[i] = evaluate(call.args[i], false);
        return args;
    }

    private Object call(Expression call, Object self, boolean watchArguments) throws Throwable {
        BoundMethod method = method(call);
        if (call.isTest) return Runner.submission.unitTests.run(method.key, now);
        Object[] args = arguments(call);
        if (method.isLibraryCall) return StandIns.callInLibrary(method, self, args);
        if (method.isConstructor) return StandIns.construct(method, args, method.standIn == null ? null : arguments(call)[0]);
        Object[] arranged = method.arrange(args);
        // A variable that held plain data now holds what was made of it, so that later steps see any change.
        for (int i = 0; i < args.length; i++) if (call.args[i].kind == "variable") variables.put((String) call.args[i].subject, args[i]);
        if (!method.isProgram) Statics.openReaders(method.owner());
        Object[] before = watchArguments ? snapshot(args) : null;
        Object result = method.call(self, arranged);
        for (int i = 0; before != null && now.after == null && i < args.length; i++) {
            boolean same = before[i] instanceof int[] was ? Arrays.equals(was, (int[]) args[i])
                    : !isCollection(args[i]) || JsonWriter.text(before[i]).equals(JsonWriter.text(Encoder.described(args[i])));
            if (!same) now.after = snapshot(args);
        }
        if (StandIns.keepsOrigins) StandIns.noteStep(method, self, args);
        return method.isVoid ? null : result;
    }

    /** An object's insides are the student's own business, and so is how far a reader has got, so both are left out. */
    private static Object[] snapshot(Object[] args) {
        Object[] copy = new Object[args.length];
        for (int i = 0; i < args.length; i++) {
            if (args[i] instanceof Scanner || args[i] instanceof Random || args[i] instanceof Iterator) continue;
            if (args[i] != null && (args[i].getClass().getClassLoader() == null || isCollection(args[i]))) copy[i] = Encoder.described(args[i]);
        }
        return copy;
    }

    private static boolean isCollection(Object value) {
        return value != null && (value.getClass().isArray() || value instanceof Collection || value instanceof Map || value instanceof StringBuilder);
    }

    private static BoundMethod method(Expression expression) {
        if (expression.method == null) throw new Missing((String) expression.subject);
        return expression.method;
    }
}
