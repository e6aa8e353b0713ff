package rollgrade.junit;

import java.util.ArrayList;
import java.util.List;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs one test on JUnit 4, as the runner's UnitTest asks. It is compiled against the spec's own jars. */
public final class Junit4 {
    public static List<Object[]> run(Class<?> type, String name, Runnable begun) {
        List<Object[]> runs = new ArrayList<>();
        JUnitCore core = new JUnitCore();
        core.addListener(new RunListener() {
            @Override
            public void testRunStarted(Description description) {
                begun.run();
            }

            @Override
            public void testStarted(Description description) {
                String method = String.valueOf(description.getMethodName());
                runs.add(new Object[] {method.startsWith(name) ? method.substring(name.length()) : "", null});
            }

            @Override
            public void testFailure(Failure failure) {
                // A failure of the class, as in @BeforeClass, comes without a start.
                if (runs.isEmpty()) runs.add(new Object[] {"", null});
                Object[] last = runs.get(runs.size() - 1);
                if (last[1] == null) last[1] = failure.getException();
            }

            @Override
            public void testAssumptionFailure(Failure failure) {
                testFailure(failure);
            }
        });
        core.run(Request.aClass(type).filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description description) {
                String method = description.getMethodName();
                // A class that JUnit cannot use has one test, which fails with the reason.
                return method == null || List.of(name, "initializationError").contains(method.split("[\\[(]")[0]);
            }

            @Override
            public String describe() {
                return name;
            }
        }));
        return runs;
    }
}
