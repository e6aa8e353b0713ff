package rollgrade.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;

/**
 * Starts a program once, with the JVM's own streams, class initialisation and exit. See model/plain.ts. Its first
 * argument names a file with the program in it, and the others are the program's.
 */
public final class PlainRun {
    private static final String READ_SIGN = "\u0005read\u0005";
    private static final String DRAW_SIGN = "\u0005draw\u0005";
    private static final String PROBLEM_SIGN = "\u0005problem\u0005";
    private static final PrintStream OUT = System.out;
    private static final PrintStream ERR = System.err;

    static boolean isOn;
    private static boolean hasDrawn;

    public static void main(String[] args) throws IOException {
        isOn = true;
        File program = new File(args[0]);
        try (InputStream in = new FileInputStream(program)) {
            Runner.submission = new Submission(Json.map(new Json(in).next()));
        }
        // The program is to find only the case's own files in its folder.
        program.delete();
        System.setOut(new PrintStream(new NotedOutput(), true, UTF_8));
        System.setIn(new BufferedInputStream(new AnnouncedInput()));
        Case now = Case.begin(Json.of("seed", (int) System.nanoTime()), 0, 0);
        now.inProgram = true;
        String[] words = new String[args.length - 1];
        System.arraycopy(args, 1, words, 0, words.length);
        try {
            BoundMethod main = Runner.submission.numbered[0];
            main.call(null, main.arrange(new Object[] {words}));
        } catch (Throwable thrown) {
            endWith(Steps.explain(thrown, now));
        }
    }

    static synchronized void announceDraw() {
        if (isOn && !hasDrawn) OUT.print(DRAW_SIGN);
        hasDrawn = true;
    }

    /** Standard error's last line tells the harness what went wrong; see plain.ts. */
    static void endWith(Map<String, Object> problem) {
        ERR.println("\n" + PROBLEM_SIGN + JsonWriter.text(problem));
        Runtime.getRuntime().halt(1);
    }

    /** Pauses take no real time, so the limit on them needs to know when the program last printed. */
    private static final class NotedOutput extends FileOutputStream {
        NotedOutput() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            Case.latest.terminal().pausedMs = 0;
            super.write(bytes, offset, length);
        }
    }

    private static final class AnnouncedInput extends FileInputStream {
        AnnouncedInput() {
            super(FileDescriptor.in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (available() == 0) OUT.print(READ_SIGN);
            int count = super.read(into, offset, length);
            Case.latest.terminal().sawEnd |= count < 0;
            Case.latest.terminal().pausedMs = 0;
            return count;
        }
    }
}
