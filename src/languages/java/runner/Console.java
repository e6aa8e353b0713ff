package rollgrade.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;

/** Takes the place of java.io.Console, which a process without a terminal does not have. */
public final class Console {
    public String readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next; (next = Terminal.IN.read()) != '\n'; line.write(next)) if (next < 0) return null;
        return line.toString(UTF_8);
    }

    public String readLine(String format, Object... args) throws IOException {
        return format(format, args).readLine();
    }

    public char[] readPassword() throws IOException {
        String line = readLine();
        return line == null ? null : line.toCharArray();
    }

    public char[] readPassword(String format, Object... args) throws IOException {
        return format(format, args).readPassword();
    }

    public Console format(String format, Object... args) {
        Terminal.OUT.format(format, args);
        return this;
    }

    public Console printf(String format, Object... args) {
        return format(format, args);
    }

    public PrintWriter writer() {
        return new PrintWriter(Terminal.OUT, true, UTF_8) {
            @Override
            public void write(String text, int offset, int length) {
                Terminal.OUT.print(text.substring(offset, offset + length));
            }
        };
    }

    public Reader reader() {
        return new InputStreamReader(Terminal.IN, UTF_8);
    }

    public void flush() {}
}
