package rollgrade.runner;

import java.util.List;

/**
 * What a class in `junit/` says as JUnit runs a test class. A path is the simple names of a test's classes, the
 * outermost first, and then that of its method. A shorter path stands for all the tests that begin with it.
 */
public interface TestListener {
    /** Returns whether the test is to be run. `type` has or inherits its method. */
    boolean found(List<String> path, Class<?> type);

    void started(List<String> path);

    /** `run` names one of several runs of a test, or is empty. `thrown` is null for a pass. */
    void finished(List<String> path, String run, Throwable thrown);

    void skipped(List<String> path, String reason);
}
