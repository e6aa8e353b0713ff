package rollgrade.runner;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Between the harness's plain values and the student's types. */
final class Values {
    private static final int MAX_DEPTH = 4;
    private static final int MAX_LENGTH = 10_000;

    static Object toJava(Object value, Class<?> type) {
        if (type == int[].class && value instanceof Numbers numbers) return numbers.values.clone();
        if (type == int.class && value instanceof Integer) return value;
        if (value instanceof List<?> list) {
            if (!type.isArray()) return new ArrayList<>(list);
            Object array = Array.newInstance(type.getComponentType(), list.size());
            for (int i = 0; i < list.size(); i++) Array.set(array, i, toJava(list.get(i), type.getComponentType()));
            return array;
        }
        if (value instanceof Number number) {
            if (type == int.class || type == Integer.class) return number.intValue();
            if (type == long.class || type == Long.class) return number.longValue();
            if (type == double.class || type == Double.class) return number.doubleValue();
            if (type == float.class || type == Float.class) return number.floatValue();
            if (type == short.class || type == Short.class) return number.shortValue();
            if (type == byte.class || type == Byte.class) return number.byteValue();
        }
        boolean letter = type == char.class || type == Character.class;
        return letter && value instanceof String text && !text.isEmpty() ? (Object) text.charAt(0) : value;
    }

    static Object zero(Class<?> type) {
        return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null;
    }

    static String json(Object[] values) {
        Object[] copy = new Object[values.length];
        for (int i = 0; i < copy.length; i++) copy[i] = plain(values[i]);
        return JsonWriter.text(copy);
    }

    /** A copy that JSON can hold. An object with one field is that field's value. */
    static Object plain(Object value) {
        return plain(value, 0);
    }

    private static Object plain(Object value, int depth) {
        if (value == null || value instanceof Integer || value instanceof Boolean) return value;
        if (value instanceof int[] numbers && numbers.length <= MAX_LENGTH) return numbers.clone();
        if (value instanceof Number number) return number.doubleValue();
        if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            String text = value.toString();
            if (text.length() > Runner.submission.outputBytes) throw Case.now().stop("output", null);
            return text;
        }
        if (value instanceof Collection<?> collection) value = collection.toArray();
        Class<?> type = value.getClass();
        if (type.isArray() && Array.getLength(value) > MAX_LENGTH) throw Case.now().stop("output", null);
        if (depth == MAX_DEPTH) return "...";
        if (type.isArray()) {
            List<Object> list = new ArrayList<>();
            for (int i = 0; i < Array.getLength(value); i++) list.add(plain(Array.get(value, i), depth + 1));
            return list;
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Field field : fields(type)) {
            if (!Modifier.isStatic(field.getModifiers())) fields.put(field.getName(), plain(get(field, value), depth + 1));
        }
        return fields.size() == 1 ? fields.values().iterator().next() : fields;
    }

    /** The named field or, where the student chose another name, the first that holds an array of objects. */
    static Field field(Object object, String name) {
        Field fallback = null;
        for (Field field : fields(object.getClass())) {
            if (field.getName().equals(name)) return field;
            if (fallback == null && Object[].class.isAssignableFrom(field.getType())) fallback = field;
        }
        if (fallback == null) throw new Steps.Missing(name);
        return fallback;
    }

    static Object get(Field field, Object object) {
        try {
            return field.get(object);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Makes an array or list argument hold what a stand-in says. */
    static void overwrite(Object argument, Object contents) {
        if (argument == null || !(contents instanceof List<?> list)) return;
        if (argument instanceof List<?>) {
            Json.list(argument).clear();
            Json.list(argument).addAll(list);
        } else if (argument.getClass().isArray() && Array.getLength(argument) == list.size()) {
            System.arraycopy(toJava(list, argument.getClass()), 0, argument, 0, list.size());
        }
    }

    private static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (; type != null && type.getClassLoader() == Runner.submission.loader; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                field.setAccessible(true);
                if (!field.isSynthetic()) fields.add(field);
            }
        }
        return fields;
    }
}
