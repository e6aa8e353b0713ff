package rollgrade.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The working folder, which each case finds holding its own files and no others. */
final class Folder {
    /** Few programs use files, so the folder is emptied only once one has. */
    static boolean wasUsed;

    static void prepare(Map<String, Object> files) throws IOException {
        if (wasUsed) empty(new File("."));
        wasUsed = files != null;
        if (files == null) return;
        for (String name : files.keySet()) {
            new File(".", name).getParentFile().mkdirs();
            try (OutputStream out = new FileOutputStream(name)) {
                out.write(((String) files.get(name)).getBytes(UTF_8));
            }
        }
    }

    static Map<String, Object> read(List<Object> names) {
        Map<String, Object> texts = new LinkedHashMap<>();
        for (Object name : names) {
            try (InputStream in = new FileInputStream((String) name)) {
                texts.put((String) name, new String(in.readNBytes(Runner.submission.outputBytes + 1), UTF_8));
            } catch (IOException absent) {
                texts.put((String) name, null);
            }
        }
        return texts;
    }

    private static void empty(File folder) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) empty(file);
            if (file.delete()) continue;
            // Windows keeps a file that the student left open until its stream has been collected.
            for (int tries = 0; tries < 20 && !file.delete(); tries++) System.gc();
            if (file.isFile()) new FileOutputStream(file).close();
        }
    }
}
