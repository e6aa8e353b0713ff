package rollgrade.runner;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The JDK has no JSON of its own. This reads only what the harness writes: valid, and without spaces. */
public final class Json {
    private final char[] text;
    private int at;

    private Json(String text) {
        this.text = text.toCharArray();
    }

    public static Object parse(String text) {
        return new Json(text).value();
    }

    @SuppressWarnings("unchecked")
    public static Map<String, Object> map(Object value) {
        return (Map<String, Object>) value;
    }

    @SuppressWarnings("unchecked")
    public static List<Object> list(Object value) {
        return (List<Object>) value;
    }

    static int number(Object value) {
        return value == null ? 0 : ((Number) value).intValue();
    }

    static boolean flag(Object value) {
        return Boolean.TRUE.equals(value);
    }

    private Object value() {
        switch (text[at++]) {
            case '"':
                return string();
            case '[':
                List<Object> list = new ArrayList<>(5);
                while (more(']')) list.add(value());
                return list;
            case '{':
                Map<String, Object> map = new LinkedHashMap<>();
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
        char next = text[at];
        if (next == close || next == ',') at++;
        return next != close;
    }

    private Object numeral(int start) {
        int whole = text[start] - '0';
        boolean small = whole >= 0;
        for (char c; (c = text[at]) != ',' && c != ']' && c != '}'; at++) {
            small &= c >= '0' && c <= '9' && at - start < 9;
            whole = whole * 10 + c - '0';
        }
        return small ? (Object) whole : (Object) Double.parseDouble(new String(text, start, at - start));
    }

    private String string() {
        int start = at;
        while (text[at] != '"' && text[at] != '\\') at++;
        if (text[at] == '"') return new String(text, start, at++ - start);
        StringBuilder result = new StringBuilder().append(text, start, at - start);
        for (char c; (c = text[at++]) != '"'; result.append(c)) {
            if (c != '\\') continue;
            c = text[at++];
            if (c == 'u') c = (char) Integer.parseInt(new String(text, (at += 4) - 4, 4), 16);
            else if ("nrtbf".indexOf(c) >= 0) c = "\n\r\t\b\f".charAt("nrtbf".indexOf(c));
        }
        return result.toString();
    }

    public static String text(Object value) {
        return write(new StringBuilder(), value).toString();
    }

    /** Spells values as JavaScript does, so that the harness can compare most lines without parsing them. */
    static StringBuilder write(StringBuilder out, Object value) {
        if (value instanceof Integer whole) return out.append(whole.intValue());
        if (value instanceof String string) return quote(out, string);
        if (value instanceof int[] numbers) {
            out.append('[');
            for (int i = 0; i < numbers.length; i++) (i > 0 ? out.append(',') : out).append(numbers[i]);
            return out.append(']');
        }
        if (value instanceof List<?> list) {
            out.append('[');
            for (int i = 0; i < list.size(); i++) write(i > 0 ? out.append(',') : out, list.get(i));
            return out.append(']');
        }
        if (value instanceof Map<?, ?> map) {
            int start = out.append('{').length();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                quote(out.length() > start ? out.append(',') : out, (String) entry.getKey());
                write(out.append(':'), entry.getValue());
            }
            return out.append('}');
        }
        if (value instanceof Double real && !Double.isFinite(real)) return quote(out, real.toString());
        if (value instanceof Double real && real == real.longValue()) return out.append(real.longValue());
        return out.append(value);
    }

    private static StringBuilder quote(StringBuilder out, String string) {
        out.append('"');
        char[] chars = string.toCharArray();
        int plain = 0;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c >= ' ' && c != '"' && c != '\\') continue;
            out.append(string, plain, i).append('\\');
            if (c == '\n') out.append('n');
            else if (c >= ' ') out.append(c);
            else out.append(c < 16 ? "u000" : "u00").append(Integer.toHexString(c));
            plain = i + 1;
        }
        return (plain == 0 ? out.append(string) : out.append(string, plain, chars.length)).append('"');
    }
}
