package rollgrade.junit;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one test on JUnit 5, as the runner's UnitTest asks. It is compiled against the spec's own jars. */
public final class Junit5 {
    private static final Launcher LAUNCHER = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());

    public static List<Object[]> run(Class<?> type, String name, Runnable begun) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (Method method : ReflectionSupport.findMethods(type, one -> one.getName().equals(name), HierarchyTraversalMode.TOP_DOWN)) {
            request.selectors(DiscoverySelectors.selectMethod(type, method));
        }
        List<Object[]> runs = new ArrayList<>();
        LAUNCHER.execute(request.build(), new TestExecutionListener() {
            private boolean hasBegun;

            @Override
            public void executionStarted(TestIdentifier test) {
                if (hasBegun || test.getParentId().isEmpty()) return;
                hasBegun = true;
                begun.run();
            }

            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                Throwable thrown = result.getThrowable().orElse(null);
                boolean isOneOfMany = test.getUniqueId().matches(".*:#\\d+]");
                if (test.isTest() || thrown != null) runs.add(new Object[] {isOneOfMany ? test.getDisplayName() : "", thrown});
            }
        });
        return runs;
    }
}
