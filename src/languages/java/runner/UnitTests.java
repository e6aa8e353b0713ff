package rollgrade.runner;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A submission's JUnit tests, as junit/link-tests.ts describes them. The harness asks for one test at a time, so the
 * first of a class has the whole class run, and the others are answered from that run.
 */
final class UnitTests {
    /** The names that stand for all the tests of a file: for their verdicts, and for a list of them. */
    private static final String EVERY_TEST = "*";
    private static final String LISTING = "?";

    final Map<String, Object> tests;
    /** The classes as they are without the hook that resets them, which a test could see by reflection. */
    final Map<String, Object> classes;
    /** The outcome of one test may depend on those that ran before it. */
    final boolean sharesState;
    /** Parts of the test files were taken out, since they do not compile with this program. */
    final boolean hasLostMembers;
    private final List<Object> frameworks;
    private final Map<String, Object> resources;
    private final Map<Object, ClassRun> latest = new HashMap<>();
    private final Map<Object, VariantMeter.Reading> readings = new HashMap<>();

    UnitTests(Map<String, Object> linked) {
        tests = Json.map(linked.get("tests"));
        classes = Json.map(linked.get("classes"));
        sharesState = Json.flag(linked.get("sharesState"));
        hasLostMembers = Json.flag(linked.get("hasLostMembers"));
        frameworks = Json.list(linked.get("frameworks"));
        resources = Json.map(linked.get("resources"));
    }

    /** For one test, notes a problem in the case unless it passes. What a test prints is its own to judge. */
    Object run(String key, Case now) throws Throwable {
        Map<String, Object> test = Json.map(tests.get(key));
        if (test.get("refused") instanceof String what) throw new Redirects.Refusal(what);
        if (test.get("unfit") instanceof String reason) throw new UnknownError(reason);
        Object id = test.get("id");
        if (id.equals(EVERY_TEST) || id.equals(LISTING)) return runAll(test, now);

        Object owner = Json.list(test.get("owners")).get(0);
        Map<String, Object> note = ClassRun.lastNote(keyOf(owner, now), (String) id);
        if (note != null) {
            for (Object method : Json.list(note.get("entered"))) Runner.enter(Runner.submission.methods.get(method));
            now.adopt(Json.map(note.get("problem")));
            return null;
        }
        // A repair is tried on one test after another, and one that depends on no other is quicker alone.
        boolean isAlone = Runner.repairs != null && !sharesState || ClassRun.lastNote(keyOf(owner, now), ClassRun.SETUP) != null;
        ClassRun run = runOf(owner, isAlone ? (String) id : null, now);
        TestOutcome outcome = run.outcomes.get(id);
        if (outcome == null) throw new UnknownError("JUnit does not find the test with this program");
        for (Object method : outcome.entered) Runner.enter(Runner.submission.methods.get(method));
        if (outcome.report() != null) now.adopt(outcome.report());
        for (Case inner : run.cases) now.adoptMarksOf(inner);
        return null;
    }

    private List<Object> runAll(Map<String, Object> file, Case now) throws Throwable {
        List<Object> all = new ArrayList<>(Json.list(file.get("removed")));
        for (Object owner : Json.list(file.get("owners"))) {
            Map<String, Object> stuck = ClassRun.lastNote(keyOf(owner, now), ClassRun.SETUP);
            if (stuck != null) now.adopt(Json.map(stuck.get("problem")));
            if (stuck != null) return null;
            for (TestOutcome test : runOf(owner, null, now).outcomes.values()) all.add(file.get("id").equals(LISTING) ? test.listing() : test.summary());
        }
        return all;
    }

    private static String keyOf(Object owner, Case now) {
        return owner + " " + (JsonWriter.text(now.setup) + Runner.repairs).hashCode();
    }

    private ClassRun runOf(Object owner, String only, Case now) throws Throwable {
        ClassRun run = latest.get(owner);
        if (only == null && run != null && run.key.equals(keyOf(owner, now))) {
            VariantMeter.restore(readings.get(owner));
            return run;
        }
        run = new ClassRun(keyOf(owner, now), only, now);
        Map<String, Object> traced = StandIns.traced;
        StandIns.traced = null;
        try {
            Statics.forget();
            Runner.submission.reload(true);
            Thread.currentThread().setContextClassLoader(Runner.submission.loader);
            Terminal.install();
            writeResources();
            run.run(Runner.submission.loader.loadClass((String) owner), frameworks);
        } finally {
            StandIns.traced = traced;
            Statics.discard();
            Folder.wasUsed = true;
        }
        if (only != null) return run;
        latest.put(owner, run);
        readings.put(owner, VariantMeter.reading());
        return run;
    }

    /** They lie in the working folder, where a test may open them as files, and the student's code may too. */
    private void writeResources() throws IOException {
        for (String path : resources.keySet()) {
            File file = new File(".", path);
            file.getParentFile().mkdirs();
            if (!file.exists()) Files.write(file.toPath(), Base64.getDecoder().decode((String) resources.get(path)));
        }
    }

    /** A test file may have been moved into the student's package, so a name is also tried without its folders. */
    URL resource(String name) throws IOException {
        if (resources.containsKey(name)) return new File(name).getAbsoluteFile().toURI().toURL();
        if (name.contains("/")) return resource(name.substring(name.indexOf('/') + 1));
        for (String path : resources.keySet()) if (path.endsWith("/" + name)) return resource(path);
        return null;
    }
}
