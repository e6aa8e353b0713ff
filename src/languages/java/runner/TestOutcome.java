package rollgrade.runner;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What became of one test method, over all of its runs. */
final class TestOutcome {
    private static final int MAX_MESSAGE_CHARS = 600;
    /** JUnit's words for a test that it could run on no program at all. */
    private static final Pattern BADLY_WRITTEN =
            Pattern.compile("InvalidTestClassError|InitializationError|Classpath resource|Could not find (factory )?method");

    final List<String> path;
    private final Class<?> type;
    private final String framework;
    /** The keys of the spec's methods that it called. */
    final Set<Object> entered = new LinkedHashSet<>();
    /** Its first failure, as a Problem of the protocol. */
    Map<String, Object> problem;
    String skipped;
    int runs;
    private int failed;
    private boolean wasAsserted;

    TestOutcome(List<String> path, Class<?> type, String framework) {
        this.path = path;
        this.type = type;
        this.framework = framework;
    }

    /** `now` is the case that the test ran in. A limit or an exit that it met there is a failure, whatever JUnit saw. */
    void add(String run, Throwable thrown, Case now) {
        runs++;
        if (thrown == null && !now.stopped) return;
        wasAsserted |= thrown instanceof AssertionError && !now.stopped;
        if (failed++ == 0) {
            problem = Json.of();
            if (now.refusal != null) problem.putAll(Steps.explain(now.refusal, now));
            else problem.putAll(now.stopped && now.hasProblem ? Json.map(now.list("problems").get(0)) : problemFor(thrown, now));
            problem.put("test", Json.of("line", thrown == null ? null : lineIn(thrown), "run", run));
        }
    }

    /** The Problem to report, or null for a pass. A test that never ran has shown nothing, for or against. */
    Map<String, Object> report() {
        if (problem != null && failed > 0) Json.map(problem.get("test")).putAll(Json.of("failed", failed, "runs", runs));
        if (problem != null || runs > 0) return problem;
        String detail = "JUnit skipped it" + (skipped == null ? "" : " (" + skipped.replaceFirst("^[\\w.]+Exception: ", "") + ")");
        return Json.of("step", 0, "kind", "assertion", "detail", detail, "waits", "The test did not run: " + detail + ".");
    }

    /** Its name, verdict and message, as model/unit-tests.ts describes them. */
    List<Object> summary() {
        String verdict = problem != null ? wasAsserted ? "failed" : "error" : runs > 0 ? "passed" : "skipped";
        Object message = problem == null ? "" : problem.getOrDefault("detail", problem.get("kind"));
        if (problem != null && problem.get("thrown") instanceof Map<?, ?> thrown) {
            message = Json.list(thrown.get("thrown")).get(0) + ": " + thrown.get("message");
        }
        return new ArrayList<>(List.of(String.join(".", path), verdict, message));
    }

    /** All that junit/read-tests.ts needs in order to make a part of it. */
    Map<String, Object> listing() {
        Map<String, Object> listing = Json.of("path", path, "framework", framework, "isSkipped", problem == null && runs == 0);
        if (problem != null && problem.containsKey("waits")) listing.put("fault", problem.get("detail"));
        Method method = methodIn(type, path.get(path.size() - 1));
        if (method == null) return listing;
        listing.put("declaredIn", method.getDeclaringClass().getName());
        for (Annotation annotation : method.getAnnotations()) {
            String name = annotation.annotationType().getSimpleName();
            if (name.equals("DisplayName") || name.equals("GradedTest")) listing.put(name, valuesOf(annotation));
        }
        return listing;
    }

    private static Map<String, Object> valuesOf(Annotation annotation) {
        Map<String, Object> values = Json.of();
        for (Method member : annotation.annotationType().getDeclaredMethods()) {
            try {
                member.setAccessible(true);
                values.put(member.getName(), String.valueOf(member.invoke(annotation)));
            } catch (ReflectiveOperationException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
        return values;
    }

    private static Method methodIn(Class<?> type, String name) {
        if (type == null) return null;
        Method found = null;
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name) && (found == null || found.getAnnotations().length == 0)) found = method;
        }
        if (found == null) found = methodIn(type.getSuperclass(), name);
        for (Class<?> implemented : type.getInterfaces()) if (found == null) found = methodIn(implemented, name);
        return found;
    }

    private static Map<String, Object> problemFor(Throwable thrown, Case now) {
        Throwable cause = thrown;
        for (int depth = 0; depth < 8 && isVerdict(cause) && cause.getCause() != null; depth++) cause = cause.getCause();
        boolean isLimit = cause instanceof VirtualMachineError || cause instanceof Redirects.Refusal;
        if (!isVerdict(thrown) || isLimit) return Steps.explain(cause, now);
        boolean isBadlyWritten = !(thrown instanceof AssertionError) && BADLY_WRITTEN.matcher(thrown.toString()).find();
        String message = thrown.getMessage() == null ? "" : thrown.getMessage().replace("org.opentest4j.AssertionFailedError: ", "").strip();
        Map<String, Object> problem = now.note("assertion", cause);
        problem.put("detail", message.length() > MAX_MESSAGE_CHARS ? message.substring(0, MAX_MESSAGE_CHARS) + "..." : message);
        if (isBadlyWritten && !Runner.submission.unitTests.hasLostMembers) problem.put("waits", "JUnit could not run the test: " + problem.get("detail"));
        return problem;
    }

    /** Whether JUnit or the test raised it, as against the student's code. */
    static boolean isVerdict(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        return thrown instanceof AssertionError
                || thrown.getClass().getClassLoader() instanceof Libraries
                || frames.length > 0 && frames[0].getClassName().startsWith("org.junit.");
    }

    /** The line of the test itself or, failing that, of a method such as its setup. */
    private Integer lineIn(Throwable thrown) {
        String name = path.get(path.size() - 1);
        Integer line = null;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().replaceAll("^.*\\.|\\$.*", "").equals(path.get(0)) || frame.getLineNumber() <= 0) continue;
            if (frame.getMethodName().equals(name) || frame.getMethodName().startsWith("lambda$" + name + "$")) return frame.getLineNumber();
            if (line == null) line = frame.getLineNumber();
        }
        return line;
    }
}
