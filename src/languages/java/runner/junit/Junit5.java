package rollgrade.junit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import rollgrade.runner.TestListener;

/** Has JUnit 5 find and run the tests of a class. It is compiled against the spec's own jars. */
public final class Junit5 implements PostDiscoveryFilter, TestExecutionListener {
    private static final Launcher LAUNCHER = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());

    private final Map<String, List<String>> paths = new HashMap<>();
    private final List<String> root;
    private final TestListener listener;

    private Junit5(List<String> root, TestListener listener) {
        this.root = root;
        this.listener = listener;
    }

    public static void run(Class<?> type, List<String> path, TestListener listener) {
        Junit5 bridge = new Junit5(path, listener);
        LAUNCHER.execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(type))
                .filters(bridge)
                // The limits and the terminal follow one test at a time.
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .build(), bridge);
    }

    @Override
    public FilterResult apply(TestDescriptor test) {
        if (test.isRoot()) return FilterResult.included(null);
        TestDescriptor parent = test.getParent().orElseThrow();
        List<String> path = new ArrayList<>(paths.getOrDefault(parent.getUniqueId().toString(), root));
        paths.put(test.getUniqueId().toString(), path);
        if (test.getSource().orElse(null) instanceof MethodSource method) {
            path.add(method.getMethodName());
            return FilterResult.includedIf(listener.found(path, classOf(parent)));
        }
        if (!parent.isRoot()) path.add(classOf(test).getSimpleName());
        return FilterResult.included(null);
    }

    private static Class<?> classOf(TestDescriptor container) {
        return ((ClassSource) container.getSource().orElseThrow()).getJavaClass();
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        paths.put(test.getUniqueId(), paths.get(test.getParentId().orElseThrow()));
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (paths.containsKey(test.getUniqueId())) listener.started(paths.get(test.getUniqueId()));
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        listener.skipped(paths.getOrDefault(test.getUniqueId(), root), reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        List<String> path = paths.getOrDefault(test.getUniqueId(), root);
        Throwable thrown = result.getThrowable().orElse(null);
        boolean isOneOfMany = test.getUniqueId().matches(".*:#\\d+]");
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) listener.skipped(path, String.valueOf(thrown));
        else if (test.isTest() || thrown != null) listener.finished(path, isOneOfMany ? test.getDisplayName() : "", thrown);
    }
}
