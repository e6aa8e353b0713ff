package rollgrade.runner;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The jars that an instructor's tests need. They come with the submission, so the sandbox opens no path for them. */
final class Libraries extends ClassLoader {
    private final Map<String, byte[]> files = new HashMap<>();

    Libraries(List<Object> jars, Map<String, Object> classes) throws IOException {
        for (String name : classes.keySet()) files.put(fileOf(name), Base64.getDecoder().decode((String) classes.get(name)));
        for (Object jar : jars) {
            try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(Base64.getDecoder().decode((String) jar)))) {
                for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) files.putIfAbsent(entry.getName(), zip.readAllBytes());
            }
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = files.get(fileOf(name));
        if (bytes == null) throw new ClassNotFoundException(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }
}
