package rollgrade.runner;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * Takes the place of Scanner in a program that only reads words and lines with it. The real one loads locales and
 * compiles patterns, which was a fifth of the cost of grading. It reads ahead no further than the real one does.
 */
public final class PlainScanner implements Iterator<String>, Closeable {
    private static final String LINE_ENDS = "\n\r\u0085\u2028\u2029";

    private final InputStream source;
    private Reader reader;
    private String unread = "";
    private boolean ended;
    private boolean closed;
    /** The real one still hands over a line that it has promised, even after it is closed. */
    private int promisedEnd;
    private int afterPromised;

    public PlainScanner(InputStream source) {
        this.source = source;
    }

    public boolean hasNextLine() {
        if (!has(0)) return false;
        int end = 0;
        while (has(end) && LINE_ENDS.indexOf(unread.charAt(end)) < 0) end++;
        boolean isPair = has(end) && unread.charAt(end) == '\r' && has(end + 1) && unread.charAt(end + 1) == '\n';
        promisedEnd = end;
        afterPromised = Math.min(unread.length(), end + (isPair ? 2 : 1));
        return true;
    }

    public String nextLine() {
        if (afterPromised == 0 && !hasNextLine()) throw new NoSuchElementException("No line found");
        return take(0, promisedEnd, afterPromised);
    }

    @Override
    public boolean hasNext() {
        return has(skip(0, true));
    }

    @Override
    public String next() {
        int start = skip(0, true);
        int end = skip(start, false);
        String word = take(start, end, end);
        if (word.isEmpty()) throw new NoSuchElementException();
        return word;
    }

    @Override
    public void close() {
        try {
            if (!closed) source.close();
        } catch (IOException keptQuiet) {
            // As Scanner does.
        }
        closed = true;
    }

    private int skip(int from, boolean spaces) {
        while (has(from) && Character.isWhitespace(unread.charAt(from)) == spaces) from++;
        return from;
    }

    private String take(int start, int end, int next) {
        String text = unread.substring(start, end);
        unread = unread.substring(next);
        afterPromised = 0;
        return text;
    }

    private boolean has(int index) {
        if (closed) throw new IllegalStateException("Scanner closed");
        while (index >= unread.length() && !ended) {
            String more = read();
            ended = more == null;
            if (!ended) unread = unread.concat(more);
        }
        return index < unread.length();
    }

    private String read() {
        try {
            if (source == Terminal.IN) return Case.now().terminal().restOfLine();
            if (reader == null) reader = new InputStreamReader(source);
            char[] chars = new char[1024];
            int count = reader.read(chars);
            return count < 0 ? null : new String(chars, 0, count);
        } catch (IOException takenForTheEnd) {
            return null;
        }
    }
}
