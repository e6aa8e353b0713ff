package rollgrade.runner;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The spec's jars, and the classes of `junit/` that were compiled against them. */
final class Libraries extends URLClassLoader {
    /** Edited copies of a program are loaded one after another, and need not each start JUnit anew. */
    private static Libraries latest;

    private final List<Object> jars;
    private final Map<String, Object> bridges;

    private Libraries(List<Object> jars, Map<String, Object> bridges) throws IOException {
        super(new URL[0]);
        this.jars = jars;
        this.bridges = bridges;
        for (Object jar : jars) addURL(new File((String) jar).toURI().toURL());
    }

    static ClassLoader of(List<Object> jars, Map<String, Object> bridges) throws IOException {
        if (latest == null || !latest.jars.equals(jars) || !latest.bridges.equals(bridges)) latest = new Libraries(jars, bridges);
        return latest;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!bridges.containsKey(name)) return super.findClass(name);
        byte[] bytes = Base64.getDecoder().decode((String) bridges.get(name));
        return defineClass(name, bytes, 0, bytes.length);
    }
}
