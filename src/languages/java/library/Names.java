import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Prints the full name of each package, class and member of the JDK whose last part is one of the arguments. */
public class Names {
    private static List<String> words;

    public static void main(String[] args) throws Exception {
        words = List.of(args);
        Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
        for (Module module : ModuleLayer.boot().modules()) {
            for (String name : module.getPackages()) {
                if (!name.startsWith("java") || !module.isExported(name)) continue;
                report(name);
                try (Stream<Path> files = Files.list(modules.resolve(module.getName()).resolve(name.replace('.', '/')))) {
                    for (Path file : files.toList()) reportClass(module, name, file.getFileName().toString());
                }
            }
        }
    }

    private static void reportClass(Module module, String packageName, String file) {
        if (!file.endsWith(".class")) return;
        String simple = file.substring(0, file.length() - ".class".length());
        String path = packageName + "." + simple.replace('$', '.');
        report(path);
        // Loading every class of every module would take seconds.
        if (!module.getName().equals("java.base") && !words.contains(simple)) return;
        Class<?> type = Class.forName(module, packageName + "." + simple);
        if (type == null || !Modifier.isPublic(type.getModifiers())) return;
        reportMethods(path, type);
        for (Field field : type.getFields()) {
            report(path + "." + field.getName());
            if (words.contains(field.getName())) reportMethods(path + "." + field.getName(), field.getType());
        }
    }

    private static void reportMethods(String path, Class<?> type) {
        for (Method method : type.getMethods()) report(path + "." + method.getName());
    }

    private static void report(String path) {
        if (words.contains(path.substring(path.lastIndexOf('.') + 1))) System.out.println(path);
    }
}
