package rollgrade.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import junit.framework.TestCase;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import rollgrade.runner.TestListener;

/** Has JUnit 4 find and run the tests of a class. It is compiled against the spec's own jars. */
public final class Junit4 extends RunListener {
    private final Class<?> type;
    private final List<String> root;
    private final TestListener listener;
    private Throwable thrown;
    private boolean wasSkipped;

    private Junit4(Class<?> type, List<String> root, TestListener listener) {
        this.type = type;
        this.root = root;
        this.listener = listener;
    }

    public static void run(Class<?> type, List<String> path, TestListener listener) {
        boolean isTestClass = type.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(type) || !markedIn(type).isEmpty();
        if (!isTestClass || Modifier.isAbstract(type.getModifiers()) || type.isAnnotationPresent(Ignore.class)) return;
        Junit4 bridge = new Junit4(type, path, listener);
        JUnitCore core = new JUnitCore();
        core.addListener(bridge);
        core.run(Request.aClass(type).filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                return bridge.wants(test);
            }

            @Override
            public String describe() {
                return type.getName();
            }
        }));
    }

    /** The tests of a suite's other classes are run from those classes, and so are left out here. */
    private boolean wants(Description test) {
        if (test.getMethodName() == null) return true;
        return test.getClassName().equals(type.getName()) && listener.found(pathOf(test), type);
    }

    /** A class that JUnit cannot use has one test in place of its own, which fails with the reason. */
    private static boolean isUnusable(Description test) {
        return "initializationError".equals(test.getMethodName());
    }

    private static Set<String> markedIn(Class<?> type) {
        Set<String> names = type.getSuperclass() == null ? new TreeSet<>() : markedIn(type.getSuperclass());
        for (Method method : type.getDeclaredMethods()) {
            if (method.isAnnotationPresent(Test.class) && !method.isAnnotationPresent(Ignore.class)) names.add(method.getName());
        }
        return names;
    }

    private List<String> pathOf(Description test) {
        return test.getMethodName() == null || isUnusable(test) ? root : inRoot(test.getMethodName().split("[\\[(]")[0]);
    }

    private List<String> inRoot(String name) {
        List<String> path = new ArrayList<>(root);
        path.add(name);
        return path;
    }

    @Override
    public void testRunStarted(Description all) {
        listener.started(root);
    }

    @Override
    public void testStarted(Description test) {
        if (isUnusable(test) && test.getClassName().equals(type.getName())) {
            for (String name : markedIn(type)) listener.found(inRoot(name), type);
        }
        thrown = null;
        wasSkipped = false;
        listener.started(pathOf(test));
    }

    @Override
    public void testFailure(Failure failure) {
        // A failure of the class, as in @BeforeClass, has neither a start nor an end.
        if (failure.getDescription().getMethodName() == null) listener.finished(root, "", failure.getException());
        else if (thrown == null) thrown = failure.getException();
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        wasSkipped = true;
        listener.skipped(pathOf(failure.getDescription()), String.valueOf(failure.getException()));
    }

    @Override
    public void testIgnored(Description test) {
        listener.skipped(pathOf(test), "it is marked @Ignore");
    }

    @Override
    public void testFinished(Description test) {
        String run = String.valueOf(test.getMethodName()).replaceFirst("^[^\\[(]*", "");
        if (!wasSkipped) listener.finished(pathOf(test), run, thrown);
    }
}
