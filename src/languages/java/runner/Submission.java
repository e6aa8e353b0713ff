package rollgrade.runner;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.util.Base64;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The student's classes, and the spec's methods in them. */
final class Submission {
    final Map<String, Object> classes;
    final Map<String, BoundMethod> methods = new LinkedHashMap<>();
    /** In the order of the harness's bindings, which the rewritten classes refer to by number. */
    final BoundMethod[] numbered;
    private final Map<String, Object> observers;
    private final Map<String, Object> fields;
    final boolean steerSeeded;
    final int outputBytes;
    final int pauseMs;
    /** An enum or an interface has static state, which only a new loader can make fresh. */
    final boolean needsReload;
    final boolean startsThreads;
    /** Some reader or writer of the program leads elsewhere than to the terminal. */
    final boolean hasOwnStreams;
    final boolean makesTemporaryFiles;
    /** Null if the spec has none. */
    final UnitTests unitTests;
    /** The names of those among `classes` that come from the course's jars. */
    final List<Object> libraryClasses;
    private final ClassLoader libraries;
    ClassLoader loader;

    Submission(Map<String, Object> load) throws IOException {
        Map<String, Object> code = Json.map(load.get("code"));
        classes = Json.map(code.get("classes"));
        needsReload = Json.flag(code.get("needsReload"));
        startsThreads = Json.flag(code.get("startsThreads"));
        hasOwnStreams = Json.flag(code.get("hasOwnStreams"));
        makesTemporaryFiles = Json.flag(code.get("makesTemporaryFiles"));
        observers = Json.map(load.get("observers"));
        fields = Json.map(load.get("fields"));
        steerSeeded = Json.flag(load.get("steerSeeded"));
        outputBytes = Json.number(load.get("outputBytes"));
        pauseMs = Json.number(load.get("pauseMs"));
        for (Map.Entry<String, Object> binding : Json.map(load.get("bindings")).entrySet()) {
            methods.put(binding.getKey(), new BoundMethod(binding.getKey(), Json.map(binding.getValue())));
        }
        Map<String, Object> junit = Json.map(code.get("junit"));
        unitTests = junit == null ? null : new UnitTests(junit);
        Map<String, Object> bridges = junit == null ? Map.of() : Json.map(junit.get("bridges"));
        List<Object> jars = Json.list(code.get("jars"));
        libraries = jars.isEmpty() ? ClassLoader.getSystemClassLoader() : Libraries.of(jars, bridges);
        libraryClasses = Json.list(code.get("libraryClasses"));
        loader = new Loader(false);
        numbered = methods.values().toArray(new BoundMethod[0]);
    }

    /** Those of the nearest class or interface of the spec that this one is; null if there is none. */
    Map<String, Object> observersOf(Class<?> type) {
        if (type == null) return null;
        Map<String, Object> found = Json.map(observers.get(type.getName()));
        if (found == null) found = observersOf(type.getSuperclass());
        for (Class<?> implemented : type.getInterfaces()) if (found == null) found = observersOf(implemented);
        return found;
    }

    Field field(Object object, String name) {
        for (Class<?> type = object.getClass(); type.getClassLoader() == loader; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(fields.getOrDefault(name, name)) && field.trySetAccessible()) return field;
            }
        }
        throw new Steps.Missing(name);
    }

    void reload(boolean isForTests) {
        loader = new Loader(isForTests);
        for (BoundMethod method : numbered) method.forget();
    }

    /**
     * A name in the runner's package is always the runner's class. Any other name that the student declared is
     * always the student's, so that declaring a JDK class cannot lead past the guard to the real one.
     */
    private final class Loader extends ClassLoader {
        private final boolean isForTests;

        Loader(boolean isForTests) {
            super(libraries);
            this.isForTests = isForTests;
            // Maven runs tests with `assert` switched on.
            setDefaultAssertionStatus(isForTests);
        }

        @Override
        protected URL findResource(String name) {
            try {
                return isForTests ? unitTests.resource(name) : null;
            } catch (IOException unnameable) {
                return null;
            }
        }

        @Override
        protected Enumeration<URL> findResources(String name) {
            URL found = findResource(name);
            return Collections.enumeration(found == null ? List.of() : List.of(found));
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("rollgrade.") || !classes.containsKey(name)) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            byte[] bytes = Base64.getDecoder().decode((String) (isForTests ? unitTests.classes : classes).get(name));
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
