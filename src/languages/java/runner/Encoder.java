package rollgrade.runner;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Copies one of the student's values into the form of model/values.ts. */
final class Encoder {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_PARTS = 200_000;
    /** An iterator may rightly have no end, so only so many of its elements are taken. */
    private static final int MAX_ITERATED = 20_000;
    private static final long MAX_EXACT = (1L << 53) - 1;

    private final boolean observes;
    /** The objects that are being shown, the outermost first. */
    private final List<Object> open = new ArrayList<>();
    private int parts;

    private Encoder(boolean observes) {
        this.observes = observes;
    }

    /** A result: objects are asked what they hold. */
    static Object observed(Object value) {
        return encode(value, true);
    }

    /** Runs none of the student's methods: objects are known only by how the steps made them. */
    static Object described(Object value) {
        return encode(value, false);
    }

    /** What a step's `sorted` puts in order. Any iterable serves, even an object of one of the spec's classes. */
    static Object elementsOf(Object value) {
        boolean isIterated = value instanceof Iterable && !(value instanceof Json.Items || value instanceof Numbers);
        return isIterated ? observed(((Iterable<?>) value).iterator()) : value instanceof Iterator ? observed(value) : described(value);
    }

    static Object thrown(Throwable thrown) {
        List<Object> types = new ArrayList<>();
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) types.add(type.getSimpleName());
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        return Json.of("thrown", types, "message", message.substring(0, Math.min(message.length(), 300)), "own", isOwn(thrown));
    }

    private static Object encode(Object value, boolean observes) {
        if (value == null || value instanceof Integer || value instanceof Boolean) return value;
        if (value instanceof int[] numbers && numbers.length <= MAX_PARTS) return numbers.clone();
        return new Encoder(observes).copy(value, 0);
    }

    private Object copy(Object value, int depth) {
        if (++parts > MAX_PARTS) throw Case.now().stop("output");
        if (value == null || value instanceof Integer || value instanceof Boolean) return value;
        if (value instanceof Json.Fields || value instanceof Numbers) return value;
        if (depth > MAX_DEPTH) return Json.of("opaque", "value that is nested too deeply");
        if (value instanceof Enum<?> constant) return Json.of("enum", constant.name());
        if (observes && !(value instanceof Collection && !isOwn(value)) && Runner.submission.observersOf(value.getClass()) == null) {
            if (value instanceof Iterable<?> iterable && !(value instanceof Path || value instanceof Set)) return rest(iterable.iterator(), depth);
            if (value instanceof Iterator<?> iterator) return rest(iterator, depth);
        }
        if (isOwn(value) && !isFilledInBraces(value)) return object(value, depth);
        if (value instanceof CharSequence || value instanceof Character) {
            if (value.toString().length() > Runner.submission.outputBytes) throw Case.now().stop("output");
            return value.toString();
        }
        if (value instanceof Number number) return number(number);
        if (value.getClass().isArray()) return elements(value, depth);
        if (value instanceof Set<?> set) return Json.of("set", elements(set.toArray(), depth));
        if (value instanceof Collection<?> list) return elements(list.toArray(), depth);
        if (value instanceof Map.Entry<?, ?> entry) return Json.of("tuple", pair(entry, depth));
        if (value instanceof Optional<?> optional) return copy(optional.orElse(null), depth);
        if (value instanceof Map<?, ?> map) {
            List<Object> entries = new ArrayList<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) entries.add(pair(entry, depth));
            return Json.of("map", entries);
        }
        if (value instanceof Throwable thrown) return thrown(thrown);
        // The JDK's dates and shapes say all that they hold in their text.
        boolean speaks = value.getClass().getName().matches("java\\.(time|awt)\\..*");
        return speaks ? value.toString() : Json.of("opaque", value.getClass().getSimpleName());
    }

    private Object rest(Iterator<?> iterator, int depth) {
        List<Object> elements = new ArrayList<>();
        while (elements.size() < MAX_ITERATED && iterator.hasNext()) elements.add(iterator.next());
        return elements(elements.toArray(), depth);
    }

    private Object pair(Map.Entry<?, ?> entry, int depth) {
        return elements(new Object[] {entry.getKey(), entry.getValue()}, depth);
    }

    private Object[] elements(Object array, int depth) {
        if (Array.getLength(array) > MAX_PARTS) throw Case.now().stop("output");
        Object[] copies = new Object[Array.getLength(array)];
        for (int i = 0; i < copies.length; i++) copies[i] = copy(Array.get(array, i), depth + 1);
        return copies;
    }

    private static Object number(Number number) {
        if (number instanceof Long || number instanceof BigInteger || number instanceof Short || number instanceof Byte) {
            return Math.abs(number.doubleValue()) <= MAX_EXACT ? (Object) number.longValue() : Json.of("int", number.toString());
        }
        // By way of its text, 0.1f stays 0.1.
        double real = number instanceof Double ? number.doubleValue() : Double.parseDouble(number.toString());
        return Double.isFinite(real) ? (Object) real : Json.of("real", Double.toString(real));
    }

    private Object object(Object value, int depth) {
        Map<String, Object> type = observes ? Runner.submission.observersOf(value.getClass()) : null;
        if (type == null && observes && speaksInLibrary(value.getClass())) {
            return Json.of("object", value.getClass().getSimpleName(), "shows", Json.of("toString", value.toString()));
        }
        if (type == null) return StandIns.originOf(value);
        Map<String, Object> shows = new LinkedHashMap<>();
        boolean isLoop = false;
        for (Object outer : open) isLoop |= outer == value;
        open.add(value);
        Map<String, Object> methods = isLoop ? Map.of() : Json.map(type.get("methods"));
        for (String name : methods.keySet()) {
            BoundMethod observer = Runner.submission.methods.get(methods.get(name));
            try {
                Object shown = observer.call(value, new Object[0]);
                // A method that makes a new object of a class that is being shown could be followed for ever.
                if (!isBeingShown(shown) || shown == observer.call(value, new Object[0])) shows.put(name, copy(shown, depth + 1));
            } catch (Case.Stop | VirtualMachineError limit) {
                throw limit;
            } catch (Throwable thrown) {
                shows.put(name, thrown(thrown));
            }
        }
        open.remove(open.size() - 1);
        return Json.of("object", type.get("name"), "shows", shows);
    }

    /** The spec lists no methods for a class of the course's library, so its objects are known by their text. */
    private static boolean speaksInLibrary(Class<?> type) {
        try {
            return Runner.submission.libraryClasses.contains(type.getMethod("toString").getDeclaringClass().getName());
        } catch (NoSuchMethodException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private boolean isBeingShown(Object value) {
        for (Object outer : open) if (value != null && outer.getClass() == value.getClass()) return true;
        return false;
    }

    /** As in `new ArrayList<>() {{ add(1); }}`, whose class is the student's only in name. */
    private static boolean isFilledInBraces(Object value) {
        Class<?> type = value.getClass();
        return (value instanceof Collection || value instanceof Map) && type.isAnonymousClass() && type.getSuperclass().getPackageName().equals("java.util");
    }

    private static boolean isOwn(Object value) {
        return !value.getClass().isArray() && value.getClass().getClassLoader() == Runner.submission.loader;
    }
}
