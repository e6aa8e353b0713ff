package rollgrade.runner;

import java.io.FileDescriptor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * Takes the place of the JDK's classes that open a file by name. Every File and Path that student code can hold
 * has passed `check`, so constructors that take one need no check of their own.
 */
public final class Scratch {
    private static final Path FOLDER = Path.of("").toAbsolutePath();
    private static final List<String> STANDARD_STREAMS = List.of("/dev/stdin", "/dev/stdout", "/dev/stderr");

    /** Returns the name to open. */
    static String check(String name) {
        // Only in a plain run are these the program's own. Under their other names they cannot be deleted or replaced.
        if (PlainRun.isOn && STANDARD_STREAMS.contains(name)) return "/dev/fd/" + STANDARD_STREAMS.indexOf(name);
        Folder.wasUsed = true;
        Path path = FOLDER.resolve(name);
        boolean inside = path.startsWith(FOLDER);
        for (Path part : path) inside &= !part.toString().equals("..");
        if (!inside) throw new Redirects.Refusal("the file " + name + ", which is outside its own folder");
        return name;
    }

    /** A runner's real standard streams belong to the harness. */
    private static FileDescriptor plainly(FileDescriptor standard) {
        if (!PlainRun.isOn) throw new Redirects.Refusal("a FileReader or a FileWriter on a FileDescriptor");
        return standard;
    }

    public static class File extends java.io.File {
        public File(String name) { super(check(name)); }
        public File(java.net.URI uri) { this(new java.io.File(uri).getPath()); }
        public File(String parent, String name) { this(new java.io.File(parent, name).getPath()); }
        public File(java.io.File parent, String name) { this(new java.io.File(parent, name).getPath()); }

        // The JDK opens whatever these return.
        @Override public final String getPath() { return super.getPath(); }
        @Override public final String getCanonicalPath() throws IOException { return super.getCanonicalPath(); }
        @Override public final String[] list() { return super.list(); }
        @Override public final Path toPath() { return super.toPath(); }
        @Override public final String getAbsolutePath() { return super.getAbsolutePath(); }
    }

    public static class RandomAccessFile extends java.io.RandomAccessFile {
        public RandomAccessFile(String name, String mode) throws IOException { super(check(name), mode); }
        public RandomAccessFile(java.io.File file, String mode) throws IOException { super(file, mode); }
    }

    public static class FileReader extends java.io.FileReader {
        public FileReader(String name) throws IOException { super(check(name)); }
        public FileReader(String name, Charset charset) throws IOException { super(check(name), charset); }
        public FileReader(FileDescriptor standard) { super(plainly(standard)); }
        public FileReader(java.io.File file) throws IOException { super(file); }
        public FileReader(java.io.File file, Charset charset) throws IOException { super(file, charset); }
    }

    public static class FileWriter extends java.io.FileWriter {
        public FileWriter(String name) throws IOException { super(check(name)); }
        public FileWriter(String name, boolean append) throws IOException { super(check(name), append); }
        public FileWriter(String name, Charset charset) throws IOException { super(check(name), charset); }
        public FileWriter(String name, Charset charset, boolean append) throws IOException { super(check(name), charset, append); }
        public FileWriter(FileDescriptor standard) { super(plainly(standard)); }
        public FileWriter(java.io.File file) throws IOException { super(file); }
        public FileWriter(java.io.File file, boolean append) throws IOException { super(file, append); }
        public FileWriter(java.io.File file, Charset charset) throws IOException { super(file, charset); }
        public FileWriter(java.io.File file, Charset charset, boolean append) throws IOException { super(file, charset, append); }
    }

    public static class PrintWriter extends java.io.PrintWriter {
        public PrintWriter(Writer out) { super(out); }
        public PrintWriter(Writer out, boolean flush) { super(out, flush); }
        public PrintWriter(OutputStream out) { super(out); }
        public PrintWriter(OutputStream out, boolean flush) { super(out, flush); }
        public PrintWriter(OutputStream out, boolean flush, Charset charset) { super(out, flush, charset); }
        public PrintWriter(java.io.File file) throws IOException { super(file); }
        public PrintWriter(java.io.File file, String charset) throws IOException { super(file, charset); }
        public PrintWriter(java.io.File file, Charset charset) throws IOException { super(file, charset); }
        public PrintWriter(String name) throws IOException { super(check(name)); }
        public PrintWriter(String name, String charset) throws IOException { super(check(name), charset); }
        public PrintWriter(String name, Charset charset) throws IOException { super(check(name), charset); }
    }

    public static class PrintStream extends java.io.PrintStream {
        public PrintStream(OutputStream out) { super(out); }
        public PrintStream(OutputStream out, boolean flush) { super(out, flush); }
        public PrintStream(OutputStream out, boolean flush, String charset) throws IOException { super(out, flush, charset); }
        public PrintStream(OutputStream out, boolean flush, Charset charset) { super(out, flush, charset); }
        public PrintStream(java.io.File file) throws IOException { super(file); }
        public PrintStream(java.io.File file, String charset) throws IOException { super(file, charset); }
        public PrintStream(java.io.File file, Charset charset) throws IOException { super(file, charset); }
        public PrintStream(String name) throws IOException { super(check(name)); }
        public PrintStream(String name, String charset) throws IOException { super(check(name), charset); }
        public PrintStream(String name, Charset charset) throws IOException { super(check(name), charset); }
    }

    /** The real standard streams belong to the harness, so a descriptor leads to the imitation instead. */
    public static class FileInputStream extends java.io.FileInputStream {
        private boolean keyboard;

        public FileInputStream(String name) throws IOException { super(check(name)); }
        public FileInputStream(java.io.File file) throws IOException { super(file); }
        public FileInputStream(FileDescriptor standard) { super(PlainRun.isOn ? standard : new FileDescriptor()); keyboard = true; }

        @Override public int read() throws IOException { return keyboard ? Terminal.IN.read() : super.read(); }
        @Override public int read(byte[] into) throws IOException { return read(into, 0, into.length); }
        @Override public int available() throws IOException { return keyboard ? Terminal.IN.available() : super.available(); }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return keyboard ? Terminal.IN.read(into, offset, length) : super.read(into, offset, length);
        }
    }

    public static class FileOutputStream extends java.io.FileOutputStream {
        private java.io.PrintStream screen;

        public FileOutputStream(String name) throws IOException { super(check(name)); }
        public FileOutputStream(String name, boolean append) throws IOException { super(check(name), append); }
        public FileOutputStream(java.io.File file) throws IOException { super(file); }
        public FileOutputStream(java.io.File file, boolean append) throws IOException { super(file, append); }

        public FileOutputStream(FileDescriptor standard) {
            super(PlainRun.isOn ? standard : new FileDescriptor());
            screen = standard == FileDescriptor.out ? Terminal.OUT : Terminal.ERR;
        }

        @Override public void write(int one) throws IOException { write(new byte[] {(byte) one}); }
        @Override public void write(byte[] bytes) throws IOException { write(bytes, 0, bytes.length); }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (screen == null) super.write(bytes, offset, length);
            else screen.write(bytes, offset, length);
        }
    }
}
