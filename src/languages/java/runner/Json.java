package rollgrade.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The JDK has no JSON of its own. This reads only what the harness writes: valid, without spaces, a line at a time. */
public final class Json {
    /** These two tell the harness's data from a map or a list that the student's code made. */
    static final class Fields extends LinkedHashMap<String, Object> {}

    static final class Items extends ArrayList<Object> {
        Items(List<Object> items) {
            super(items);
        }
    }

    private final InputStream in;
    private byte[] text = new byte[1 << 17];
    private final int[] numbers = new int[64];
    private int at;

    public Json(InputStream in) {
        this.in = in;
    }

    /** The next request, or null at the end. The harness sends none before the last is answered. */
    public Object next() throws IOException {
        int length = 0;
        while (length == 0 || text[length - 1] != '\n') {
            if (length == text.length) text = Arrays.copyOf(text, 2 * length);
            int more = in.read(text, length, text.length - length);
            if (more < 0) return null;
            length += more;
        }
        at = 0;
        return value();
    }

    @SuppressWarnings("unchecked")
    public static Map<String, Object> map(Object value) {
        return (Map<String, Object>) value;
    }

    @SuppressWarnings("unchecked")
    public static List<Object> list(Object value) {
        return (List<Object>) value;
    }

    /** From keys and values in turn. A key whose value is null is left out, unless it holds a Value. */
    static Map<String, Object> of(Object... pairs) {
        Map<String, Object> map = new Fields();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i + 1] != null || pairs[i] == "value" || pairs[i] == "sort") map.put((String) pairs[i], pairs[i + 1]);
        }
        return map;
    }

    static int number(Object value) {
        return value == null ? 0 : ((Number) value).intValue();
    }

    static boolean flag(Object value) {
        return value != null && (Boolean) value;
    }

    private Object value() {
        switch (text[at++]) {
            case '"':
                return string();
            case '[':
                List<Object> list = smallNumbers();
                if (list != null) return list;
                list = new Items(List.of());
                while (more(']')) list.add(value());
                return list;
            case '{':
                Map<String, Object> map = new Fields();
                while (more('}')) {
                    String key = (String) value();
                    at++;
                    map.put(key, value());
                }
                return map;
            case 't':
                at += 3;
                return true;
            case 'f':
                at += 4;
                return false;
            case 'n':
                at += 3;
                return null;
            default:
                return numeral(at - 1);
        }
    }

    private boolean more(char close) {
        byte next = text[at];
        if (next == close || next == ',') at++;
        return next != close;
    }

    /** Null, with nothing consumed, for any other array. */
    private Numbers smallNumbers() {
        for (int count = 0, end = at; count < numbers.length; ) {
            int start = end;
            int number = 0;
            for (byte digit; (digit = text[end]) >= '0' && digit <= '9'; end++) number = number * 10 + digit - '0';
            if (end == start || end - start > 9 || text[end] != ',' && text[end] != ']') return null;
            numbers[count++] = number;
            if (text[end++] != ']') continue;
            at = end;
            int[] values = new int[count];
            System.arraycopy(numbers, 0, values, 0, count);
            return new Numbers(values);
        }
        return null;
    }

    private Object numeral(int start) {
        int whole = text[start] - '0';
        boolean small = whole >= 0;
        for (byte c; (c = text[at]) != ',' && c != ']' && c != '}'; at++) {
            small &= c >= '0' && c <= '9' && at - start < 9;
            whole = whole * 10 + c - '0';
        }
        if (small) return whole;
        double real = Double.parseDouble(new String(text, start, at - start, UTF_8));
        if (real == (int) real) return (int) real;
        return real == (long) real && Math.abs(real) < 0x1p53 ? (Object) (long) real : (Object) real;
    }

    /** Unescapes in place, since an escape is never shorter than what it stands for. */
    private String string() {
        int start = at;
        int end = at;
        for (byte c; (c = text[at++]) != '"'; text[end++] = c) {
            if (c != '\\') continue;
            c = text[at++];
            int simple = "nrtbf".indexOf(c);
            if (simple >= 0) c = (byte) "\n\r\t\b\f".charAt(simple);
            // JavaScript writes only control characters and broken surrogates in this way.
            else if (c == 'u') c = (byte) Math.min('?', Integer.parseInt(new String(text, (at += 4) - 4, 4, UTF_8), 16));
        }
        return new String(text, start, end - start, UTF_8);
    }
}
