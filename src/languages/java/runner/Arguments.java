package rollgrade.runner;

import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.TreeMap;
import java.util.TreeSet;

/** Makes the harness's values (see model/values.ts) into the types that the student declared. */
final class Arguments {
    /** What the student's own code made is passed on as it is. */
    static Object make(Object value, Type declared) {
        if (declared == int[].class && value instanceof Numbers numbers) return numbers.values.clone();
        if (declared == int.class && value instanceof Integer) return value;
        if (declared instanceof WildcardType wildcard) return make(value, wildcard.getUpperBounds()[0]);
        Type raw = declared instanceof ParameterizedType generic ? generic.getRawType() : declared;
        Class<?> type = raw instanceof Class<?> known ? known : raw instanceof GenericArrayType ? erased(raw) : Object.class;
        if (type == Iterator.class && value instanceof List<?> elements) return ((List<?>) collection(elements, declared, List.class, new ArrayList<>())).iterator();
        if (type == Scanner.class && value instanceof String text) return new Scanner(text);
        if (type == Random.class && value instanceof Number seed) return new SteeredRandom(seed.longValue());
        if (value instanceof Json.Fields tagged) return tagged(tagged, declared, type);
        boolean isData = value instanceof Json.Items || value instanceof Numbers;
        if (isData || value instanceof List<?> && !type.isInstance(value)) return collection(Json.list(value), declared, type, new ArrayList<>());
        if (value instanceof Number number) return number(number, type);
        if (!(value instanceof String text)) return value;
        if ((type == char.class || type == Character.class) && !text.isEmpty()) return text.charAt(0);
        return type == StringBuilder.class ? new StringBuilder(text) : text;
    }

    static Object zero(Class<?> type) {
        return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null;
    }

    /** Makes a collection hold what a stand-in says. */
    @SuppressWarnings("unchecked")
    static void overwrite(Object argument, Object contents, Type declared) {
        Object made = argument == null || contents == null ? null : make(contents, declared);
        if (argument instanceof Collection<?> old && made instanceof Collection<?> now) {
            old.clear();
            ((Collection<Object>) old).addAll(now);
        } else if (argument instanceof Map<?, ?> old && made instanceof Map<?, ?> now) {
            old.clear();
            ((Map<Object, Object>) old).putAll(now);
        } else if (made != null && made.getClass().isArray() && Array.getLength(argument) == Array.getLength(made)) {
            System.arraycopy(made, 0, argument, 0, Array.getLength(made));
        }
    }

    private static Object tagged(Json.Fields value, Type declared, Class<?> type) {
        if (value.get("int") instanceof String digits) return number(new BigInteger(digits), type);
        if (value.get("real") instanceof String name) return number(Double.valueOf(name), type);
        if (value.get("set") instanceof List<?> set) return collection(set, declared, type, new LinkedHashSet<>());
        if (value.get("tuple") instanceof List<?> parts) {
            if (type != Map.Entry.class) return collection(parts, declared, type, new ArrayList<>());
            return new AbstractMap.SimpleEntry<>(make(parts.get(0), inside(declared, 0)), make(parts.get(1), inside(declared, 1)));
        }
        if (value.get("enum") instanceof String name) {
            // A step's `System.in` is read as a constant.
            if (type == InputStream.class && name.equals("in")) return Terminal.IN;
            if (!type.isEnum()) return name;
            for (Object constant : type.getEnumConstants()) if (((Enum<?>) constant).name().equals(name)) return constant;
            throw new Steps.Missing(type.getSimpleName() + "." + name);
        }
        Map<Object, Object> map = container(type, new LinkedHashMap<>(), new TreeMap<>());
        for (Object entry : Json.list(value.get("map"))) {
            map.put(make(Json.list(entry).get(0), inside(declared, 0)), make(Json.list(entry).get(1), inside(declared, 1)));
        }
        return map;
    }

    private static Object collection(List<?> elements, Type declared, Class<?> type, Collection<Object> usual) {
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), elements.size());
            Type each = declared == type ? type.getComponentType() : elementType(((GenericArrayType) declared).getGenericComponentType(), elements);
            for (int i = 0; i < elements.size(); i++) Array.set(array, i, make(elements.get(i), each));
            return array;
        }
        Collection<Object> made = container(type, usual, new LinkedList<>(), new LinkedHashSet<>(), new TreeSet<>());
        Type each = elementType(inside(declared, 0), elements);
        for (Object element : elements) made.add(make(element, each));
        return made;
    }

    /** JSON does not tell 2.0 from 2, so where no type does, one real among the numbers makes reals of them all. */
    private static Type elementType(Type declared, List<?> elements) {
        if (!(declared instanceof Class<?> || declared instanceof ParameterizedType) || declared == Object.class) {
            for (Object element : elements) if (element instanceof Double) return Double.class;
        }
        return declared;
    }

    /** The class that a type such as `T[]` or `List<String>[]` has at run time. */
    private static Class<?> erased(Type type) {
        if (type instanceof GenericArrayType array) return erased(array.getGenericComponentType()).arrayType();
        if (type instanceof TypeVariable<?> variable) return erased(variable.getBounds()[0]);
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    @SafeVarargs
    @SuppressWarnings("unchecked")
    private static <T> T container(Class<?> type, T... choices) {
        for (T choice : choices) if (type.isInstance(choice)) return choice;
        try {
            return (T) type.getConstructor().newInstance();
        } catch (ReflectiveOperationException none) {
            throw new Steps.Missing("a parameter of the type " + type.getSimpleName());
        }
    }

    private static Type inside(Type declared, int at) {
        return declared instanceof ParameterizedType generic && at < generic.getActualTypeArguments().length ? generic.getActualTypeArguments()[at] : Object.class;
    }

    private static Object number(Number number, Class<?> type) {
        if (type == int.class || type == Integer.class) return number.intValue();
        if (type == long.class || type == Long.class) return number.longValue();
        if (type == double.class || type == Double.class) return number.doubleValue();
        if (type == float.class || type == Float.class) return number.floatValue();
        if (type == short.class || type == Short.class) return number.shortValue();
        if (type == byte.class || type == Byte.class) return number.byteValue();
        if (type == BigInteger.class) return new BigInteger(number.toString());
        return type == BigDecimal.class ? new BigDecimal(number.toString()) : number;
    }
}
