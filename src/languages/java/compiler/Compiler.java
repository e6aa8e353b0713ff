package rollgrade.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import rollgrade.runner.Json;
import rollgrade.runner.JsonWriter;

/**
 * A warm javac: a line with sources in, a line with errors, classes and outlines out. It works in memory, with only
 * the spec's jars on its class path and no annotation processing, so none of a student's code runs here.
 */
public final class Compiler {
    private static final List<String> OPTIONS = List.of(
            "-proc:none", "-g", "-nowarn", "-Xlint:none", "-Xmaxerrs", "1000",
            // Spares the student's JVM the start-up cost of invokedynamic.
            "-XDstringConcat=inline");
    /** The codes of the errors about a package or a module that javac cannot see. */
    private static final Pattern UNSEEN = Pattern.compile("doesnt\\.exist|not\\.visible|access|module");
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

    public static void main(String[] args) throws IOException {
        Map<List<Object>, Files> byClassPath = new HashMap<>();
        Json requests = new Json(System.in);
        for (Map<String, Object> asked; (asked = Json.map(requests.next())) != null; ) {
            Object request = asked.get("sources");
            List<Object> classPath = Json.list(asked.get("classPath"));
            if (!byClassPath.containsKey(classPath)) byClassPath.put(classPath, filesWith(classPath));
            Files files = byClassPath.get(classPath);
            boolean onlyParse = Boolean.TRUE.equals(asked.get("onlyParse"));
            // Reading every module's descriptor is a good part of a compile, and few programs need more than one.
            Map<String, Object> answer = compile(files, Json.list(request), onlyParse, List.of("--limit-modules", "java.base"));
            if (answer.get("mayLackModule").equals(true)) answer = compile(files, Json.list(request), onlyParse, List.of());
            new JsonWriter().value(answer).raw('\n').sendTo(System.out);
        }
    }

    private static Map<String, Object> compile(Files files, List<Object> request, boolean onlyParse, List<String> more) throws IOException {
        List<String> options = new ArrayList<>(OPTIONS);
        options.addAll(more);
        List<Source> sources = new ArrayList<>();
        for (Object source : request) sources.add(new Source(sources.size(), Json.map(source)));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        files.classes = new LinkedHashMap<>();
        JavacTask task = (JavacTask) JAVAC.getTask(Writer.nullWriter(), files, diagnostics, options, null, sources);
        List<Object> outlines = new ArrayList<>();
        List<Object> errors = new ArrayList<>();
        try {
            for (CompilationUnitTree unit : task.parse()) {
                Source source = sources.get(outlines.size());
                outlines.add(new Outliner(unit, Trees.instance(task).getSourcePositions(), source.text).outline());
            }
            if (!onlyParse && diagnostics.getDiagnostics().stream().noneMatch(Compiler::isError)) task.generate();
        } catch (StackOverflowError | IllegalStateException failure) {
            if (!(failure instanceof StackOverflowError || failure.getCause() instanceof StackOverflowError)) throw failure;
            errors.add(Map.of("file", sources.get(0).path, "line", 1, "offset", 0, "message", "the code is nested too deeply to compile"));
        }
        boolean mayLackModule = false;
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (!isError(found)) continue;
            mayLackModule |= UNSEEN.matcher(found.getCode()).find();
            String file = found.getSource() instanceof Source source ? source.path : sources.get(0).path;
            errors.add(Map.of("file", file, "line", found.getLineNumber(), "offset", found.getPosition(), "message", found.getMessage(Locale.ROOT)));
        }
        return Map.of("errors", errors, "outlines", outlines, "classes", files.classes, "mayLackModule", mayLackModule);
    }

    private static Files filesWith(List<Object> classPath) throws IOException {
        StandardJavaFileManager standard = JAVAC.getStandardFileManager(null, Locale.ROOT, UTF_8);
        List<File> jars = new ArrayList<>();
        for (Object path : classPath) jars.add(new File((String) path));
        standard.setLocation(StandardLocation.CLASS_PATH, jars);
        return new Files(standard);
    }

    private static boolean isError(Diagnostic<?> diagnostic) {
        return diagnostic.getKind() == Diagnostic.Kind.ERROR;
    }

    private static final class Source extends SimpleJavaFileObject {
        final String path;
        final String text;

        Source(int number, Map<String, Object> source) {
            super(URI.create("memory:/" + number + "/" + stemOf((String) source.get("path")) + ".java"), Kind.SOURCE);
            path = (String) source.get("path");
            text = (String) source.get("text");
        }

        /** The class of a compact source file takes the file's name, less what an upload may have added to it. */
        private static String stemOf(String path) {
            Matcher name = Pattern.compile("[A-Za-z_]\\w*").matcher(path.substring(path.lastIndexOf('/') + 1));
            return name.find() ? name.group() : "Main";
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** A file may have any name: uploads get renamed. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }

    private static final class Files extends ForwardingJavaFileManager<JavaFileManager> {
        /** The JDK's own packages do not change, and listing them again is a good part of each compile. */
        private final Map<List<Object>, Iterable<JavaFileObject>> listings = new HashMap<>();
        Map<String, Object> classes;

        Files(JavaFileManager standard) {
            super(standard);
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            List<Object> key = List.of(location.getName(), name, Set.copyOf(kinds), recurse);
            if (!listings.containsKey(key)) listings.put(key, super.list(location, name, kinds, recurse));
            return listings.get(key);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/Output.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                        }
                    };
                }
            };
        }
    }
}
