package rollgrade.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A person at a keyboard: types one line when the program reads, and sees it echoed. */
final class Terminal {
    private static final byte TYPED_START = 2;
    private static final byte TYPED_END = 3;
    private static final int MAX_ERROR_CHARS = 1000;
    private static final byte[] NOTHING = {};
    private static final Locale LOCALE = Locale.getDefault();

    /** The same objects in every case, because the JDK and the student's constants may hold on to them. A plain run has the real ones. */
    static final PrintStream OUT = PlainRun.isOn ? System.out : new Screen(false);
    static final InputStream IN = PlainRun.isOn ? System.in : new Keyboard();
    static final PrintStream ERR = PlainRun.isOn ? System.err : new Screen(true);

    private final Case owner;
    private final List<Object> script;
    private byte[] screen = NOTHING;
    private int size;
    private String errors = "";
    private byte[] line = NOTHING;
    private int lineAt;
    private boolean printedSinceReading;
    int linesRead;
    boolean sawEnd;
    private boolean closed;
    long pausedMs;

    Terminal(Case owner) {
        this.owner = owner;
        script = Json.list(owner.setup.get("input"));
        if (Json.flag(owner.setup.get("leftover"))) line = new byte[] {'\n'};
    }

    static void install() {
        if (System.out != OUT) System.setOut(OUT);
        if (System.in != IN) System.setIn(IN);
        if (System.err != ERR) System.setErr(ERR);
        if (Locale.getDefault() != LOCALE) Locale.setDefault(LOCALE);
    }

    int size() {
        return size;
    }

    String since(int offset) {
        return new String(screen, offset, size - offset, UTF_8);
    }

    void describe(JsonWriter out) {
        if (size > 0) Case.key(out, "out").quoted(screen, size);
        if (linesRead > 0) Case.key(out, "read").number(linesRead);
        if (closed && !owner.inProgram) Case.key(out, "closedInput").value(true);
        if (sawEnd) Case.key(out, "sawEnd").value(true);
        if (!errors.isEmpty()) Case.key(out, "err").value(errors);
    }

    void erase(int from) {
        size = from;
    }

    /** Shows what a stand-in printed and typed. */
    void replay(String text, int linesReadAfter) {
        byte[] bytes = text.getBytes(UTF_8);
        append(bytes, 0, bytes.length);
        linesRead = linesReadAfter;
        printedSinceReading = linesRead > 0;
    }

    private synchronized void print(byte[] bytes, int offset, int length) {
        int start = size;
        int room = Math.max(0, Runner.submission.outputBytes - size);
        append(bytes, offset, Math.min(length, room));
        for (int i = start; i < size; i++) if (screen[i] == TYPED_START || screen[i] == TYPED_END) screen[i] = '?';
        printedSinceReading |= linesRead > 0 && length > 0;
        if (length > 0) pausedMs = 0;
        if (length > room) throw owner.stop("output");
    }

    private synchronized void printError(byte[] bytes, int offset, int length) {
        errors += new String(bytes, offset, Math.min(length, Math.max(0, MAX_ERROR_CHARS - errors.length())), UTF_8);
    }

    private void append(byte[] bytes, int offset, int length) {
        if (size + length > screen.length) screen = Arrays.copyOf(screen, 2 * (size + length) + 128);
        System.arraycopy(bytes, offset, screen, size, length);
        size += length;
    }

    private synchronized int read(byte[] into, int offset, int length) throws IOException {
        if (closed) throw new IOException("Stream closed");
        if (lineAt == line.length && !typeLine()) return -1;
        int count = Math.min(length, line.length - lineAt);
        System.arraycopy(line, lineAt, into, offset, count);
        lineAt += count;
        return count;
    }

    /** Null at the end of the input. */
    String restOfLine() throws IOException {
        byte[] first = new byte[1];
        if (read(first, 0, 1) < 0) return null;
        String rest = new String(line, lineAt - 1, line.length - lineAt + 1, UTF_8);
        lineAt = line.length;
        return rest;
    }

    private boolean typeLine() {
        if (script == null || linesRead >= script.size()) {
            boolean owedEnd = Json.flag(owner.setup.getOrDefault("thenEnd", !printedSinceReading));
            if (!owedEnd && !sawEnd) throw owner.stop("starved");
            sawEnd = true;
            return false;
        }
        line = (script.get(linesRead++) + "\n").getBytes(UTF_8);
        lineAt = 0;
        pausedMs = 0;
        append(new byte[] {TYPED_START}, 0, 1);
        append(line, 0, line.length - 1);
        append(new byte[] {TYPED_END, '\n'}, 0, 2);
        return true;
    }

    private static final class Keyboard extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return length == 0 ? 0 : Case.now().terminal().read(into, offset, length);
        }

        @Override
        public void close() {
            Case.latest.terminal().closed = true;
        }

        @Override
        public int available() {
            Terminal terminal = Case.now().terminal();
            return terminal.line.length - terminal.lineAt;
        }
    }

    /** Strings skip PrintStream's encoder, which would be most of the cost of a cold run. */
    private static final class Screen extends PrintStream {
        private final boolean isForErrors;

        Screen(boolean isForErrors) {
            super(OutputStream.nullOutputStream(), true, UTF_8);
            this.isForErrors = isForErrors;
        }

        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (isForErrors) Case.latest.terminal().printError(bytes, offset, length);
            else Case.now().terminal().print(bytes, offset, length);
        }

        @Override
        public void print(String text) {
            byte[] bytes = String.valueOf(text).getBytes(UTF_8);
            write(bytes, 0, bytes.length);
        }

        @Override
        public void println(String text) {
            print(String.valueOf(text).concat("\n"));
        }

        @Override
        public PrintStream format(String format, Object... args) {
            print(String.format(format, args));
            return this;
        }

        @Override
        public void close() {}
    }
}
