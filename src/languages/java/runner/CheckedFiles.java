package rollgrade.runner;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.Formatter;
import java.util.Locale;

/**
 * Takes the place of the JDK's methods that could make a File or a Path outside the scratch folder, and of the
 * constructors of Formatter that open a file by name. The list of what leads here is in redirects.ts.
 */
public final class CheckedFiles {
    public static Path get(String first, String... more) {
        return checked(Path.of(first, more));
    }

    public static Path of(String first, String... more) {
        return get(first, more);
    }

    public static Path getPath(FileSystem system, String first, String... more) {
        return get(first, more);
    }

    public static File getParentFile(File file) {
        return file.getParent() == null ? null : new Scratch.File(new File(file.getPath()).getParent());
    }

    public static Path getParent(Path path) {
        return checked(path.getParent());
    }

    public static Path resolve(Path path, String other) {
        return checked(path.resolve(other));
    }

    public static Path resolve(Path path, Path other) {
        return checked(path.resolve(other));
    }

    public static Path resolveSibling(Path path, String other) {
        return checked(path.resolveSibling(other));
    }

    public static Path resolveSibling(Path path, Path other) {
        return checked(path.resolveSibling(other));
    }

    public static Path relativize(Path path, Path other) {
        return checked(path.relativize(other));
    }

    public static Formatter newFormatter(String name) throws IOException {
        return new Formatter(Scratch.check(name));
    }

    public static Formatter newFormatter(String name, String charset) throws IOException {
        return new Formatter(Scratch.check(name), charset);
    }

    public static Formatter newFormatter(String name, String charset, Locale locale) throws IOException {
        return new Formatter(Scratch.check(name), charset, locale);
    }

    public static Formatter newFormatter(String name, Charset charset, Locale locale) throws IOException {
        return new Formatter(Scratch.check(name), charset, locale);
    }

    private static Path checked(Path path) {
        return path == null ? null : Path.of(Scratch.check(path.toString()));
    }
}
