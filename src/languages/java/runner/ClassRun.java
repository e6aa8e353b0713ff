package rollgrade.runner;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One run of a test class, in JUnit's own order and with the state that its tests share, as under Maven. Each test has
 * a Case, and so limits, of its own. One that the process cannot outlive is written into a note for the next runner,
 * which runs the class again without it.
 */
final class ClassRun implements TestListener {
    /** JUnit's own start is no part of a test's time, and nor are the classes that it loads on first use. */
    private static final int START_MS = 20_000;
    private static final int LOADING_MS = 1000;
    /** Each run of a repeated or parameterized test earns it a little more time, up to a count that ends an endless one. */
    private static final int EACH_RUN_MS = 5;
    private static final int MAX_EARNING_RUNS = 2000;
    /** A test's own timeout goes by the clock, which a busy machine can use up. */
    private static final int TRIES_ON_TIMEOUT = 3;
    private static final Pattern TIMED_OUT = Pattern.compile("timed out after|exceeded timeout");
    /** In a note, this stands for the code between the tests, such as a @BeforeAll. */
    static final String SETUP = "";

    static volatile ClassRun running;

    /** Runs with the same key would come out the same. */
    final String key;
    /** The one test to run, or null for all. */
    private final String only;
    private final Case outer;
    final Map<String, TestOutcome> outcomes = new LinkedHashMap<>();
    /** What the setup called, and with shared state what the earlier tests did too. */
    private final Set<Object> entered = new LinkedHashSet<>();
    final List<Case> cases = new ArrayList<>();
    private String framework;
    private TestOutcome current;

    ClassRun(String key, String only, Case outer) {
        this.key = key;
        this.only = only;
        this.outer = outer;
    }

    void run(Class<?> type, List<Object> frameworks) throws Throwable {
        running = this;
        try {
            for (Object name : frameworks) {
                framework = (String) name;
                runOnFramework(type, List.of(type.getSimpleName()));
            }
        } finally {
            turnTo(null);
            running = null;
            Case.latest = outer;
        }
    }

    private void runOnFramework(Class<?> type, List<String> path) throws Throwable {
        turnTo(null);
        Watchdog.restartClock(START_MS);
        Class<?> bridge = type.getClassLoader().getParent().loadClass("rollgrade.junit." + framework);
        try {
            bridge.getMethod("run", Class.class, List.class, TestListener.class).invoke(null, type, path, this);
        } catch (InvocationTargetException failure) {
            if (!(failure.getCause() instanceof OutOfMemoryError full)) throw failure.getCause();
            giveUp(Steps.explain(full, Case.latest), 1);
        }
        Class<?>[] members = type.getDeclaredClasses();
        Arrays.sort(members, Comparator.comparing(Class::getName));
        for (Class<?> member : members) {
            List<String> inner = new ArrayList<>(path);
            inner.add(member.getSimpleName());
            if (Modifier.isStatic(member.getModifiers())) runOnFramework(member, inner);
        }
    }

    @Override
    public boolean found(List<String> path, Class<?> type) {
        String id = String.join("$", path);
        if (only != null && !only.equals(id)) return false;
        outcomes.putIfAbsent(id, new TestOutcome(path, type, framework));
        Map<String, Object> note = lastNote(key, id);
        if (note == null) return true;
        outcomes.get(id).problem = Json.map(note.get("problem"));
        return false;
    }

    @Override
    public void started(List<String> path) {
        TestOutcome test = outcomes.get(String.join("$", path));
        if (test == null || test != current) turnTo(test);
        else if (test.runs < MAX_EARNING_RUNS) Watchdog.allowMore(EACH_RUN_MS);
    }

    @Override
    public void finished(List<String> path, String run, Throwable thrown) {
        for (TestOutcome test : testsAt(path)) test.add(run, thrown, Case.latest);
        if (current == null || current.problem == null) return;
        if (Case.latest.endsProcess) giveUp(current.report(), 1);
        // The thread of a test that timed out may still be running, at the cost of the tests that follow.
        if (thrown != null && TestOutcome.isVerdict(thrown) && TIMED_OUT.matcher(thrown.toString()).find()) giveUp(current.report(), TRIES_ON_TIMEOUT);
    }

    @Override
    public void skipped(List<String> path, String reason) {
        for (TestOutcome test : testsAt(path)) test.skipped = reason;
    }

    /** The test itself or, for a class, those of its tests that JUnit has not come to. */
    private List<TestOutcome> testsAt(List<String> path) {
        String id = String.join("$", path);
        if (outcomes.containsKey(id)) return List.of(outcomes.get(id));
        List<TestOutcome> tests = new ArrayList<>();
        outcomes.forEach((other, test) -> {
            if (other.startsWith(id + "$") && test.runs == 0 && test.skipped == null && test.problem == null) tests.add(test);
        });
        return tests;
    }

    /** Begins a test, or with null the code between tests. */
    private void turnTo(TestOutcome test) {
        collectEntered();
        if (current != null) current.entered.addAll(entered);
        current = test;
        cases.add(Case.within(outer));
        Watchdog.restartClock(LOADING_MS);
    }

    private void collectEntered() {
        Set<Object> into = current == null || Runner.submission.unitTests.sharesState ? entered : current.entered;
        for (BoundMethod method : Runner.submission.numbered) {
            if (method.entered) into.add(method.key);
            method.entered = false;
        }
    }

    /** Ends the process, with a note that what was running has used one of its tries. */
    void giveUp(Map<String, Object> problem, int tries) {
        collectEntered();
        String id = current != null ? String.join("$", current.path) : only != null ? only : SETUP;
        if (current != null) entered.addAll(current.entered);
        Runner.endBatch(true, JsonWriter.text(Json.of("run", key, "test", id, "tries", tries, "problem", problem, "entered", entered.toArray())));
    }

    /** The note that settles a test, or null while it has tries left. */
    static Map<String, Object> lastNote(String key, String id) {
        int tries = 0;
        for (Map<String, Object> note : Runner.notes) {
            if (note.get("run").equals(key) && note.get("test").equals(id) && ++tries >= Json.number(note.get("tries"))) return note;
        }
        return null;
    }
}
