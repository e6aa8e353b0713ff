package rollgrade.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Spells values as JavaScript does, so that the harness can compare most lines without parsing them. It writes
 * bytes, because StringBuilder is slow in a cold JVM.
 */
public final class JsonWriter {
    private byte[] bytes = new byte[64];
    int size;

    static String text(Object value) {
        JsonWriter writer = new JsonWriter().value(value);
        return new String(writer.bytes, 0, writer.size, UTF_8);
    }

    static byte[] ascii(String text) {
        return text.getBytes(UTF_8);
    }

    public void sendTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        out.flush();
        size = 0;
    }

    public JsonWriter raw(int one) {
        if (size == bytes.length) bytes = Arrays.copyOf(bytes, 2 * size);
        bytes[size++] = (byte) one;
        return this;
    }

    JsonWriter raw(byte[] more, int from, int to) {
        if (size + to - from > bytes.length) bytes = Arrays.copyOf(bytes, 2 * (size + to - from));
        System.arraycopy(more, from, bytes, size, to - from);
        size += to - from;
        return this;
    }

    JsonWriter raw(byte[] more) {
        return raw(more, 0, more.length);
    }

    JsonWriter number(long number) {
        if (number < 0) return raw(ascii(Long.toString(number)));
        if (number > 9) number(number / 10);
        return raw('0' + (int) (number % 10));
    }

    public JsonWriter value(Object value) {
        if (value instanceof Integer whole) return number(whole);
        if (value instanceof int[] numbers) {
            raw('[');
            for (int i = 0; i < numbers.length; i++) (i > 0 ? raw(',') : this).number(numbers[i]);
            return raw(']');
        }
        if (value instanceof Object[] values) {
            raw('[');
            for (int i = 0; i < values.length; i++) (i > 0 ? raw(',') : this).value(values[i]);
            return raw(']');
        }
        if (value == null) return raw('n').raw('u').raw('l').raw('l');
        if (value instanceof String string) {
            byte[] text = string.getBytes(UTF_8);
            return quoted(text, text.length);
        }
        if (value instanceof List<?> list) return value(list.toArray());
        if (value instanceof Map<?, ?> map) {
            int start = raw('{').size;
            for (Map.Entry<?, ?> entry : map.entrySet()) (size > start ? raw(',') : this).value(entry.getKey()).raw(':').value(entry.getValue());
            return raw('}');
        }
        if (value instanceof Double real && real == real.longValue() && Math.abs(real) < 0x1p53) return number(real.longValue());
        return raw(ascii(value.toString()));
    }

    JsonWriter quoted(byte[] text, int length) {
        raw('"');
        int plain = 0;
        for (int i = 0; i < length; i++) {
            byte c = text[i];
            if (c < 0 || c >= ' ' && c != '"' && c != '\\') continue;
            raw(text, plain, i).raw('\\');
            if (c == '\n') raw('n');
            else if (c >= ' ') raw(c);
            else raw('u').raw('0').raw('0').raw('0' + c / 16).raw(Character.forDigit(c % 16, 16));
            plain = i + 1;
        }
        return raw(text, plain, length).raw('"');
    }
}
