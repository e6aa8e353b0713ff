package rollgrade.runner;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A step's call of the JDK or of the course's library. No signature describes it, so its arguments choose the overload. */
final class LibraryCall {
    /** Of the overloads that fit, the one whose parameters come first here is meant, as `int` is before `double`. */
    private static final List<Class<?>> PREFERRED = List.of(int.class, long.class, double.class, boolean.class, String.class, char.class);

    /** `owner` is the class to use if there is no `self`. */
    static Object call(String owner, String name, Object self, Object[] args) throws Throwable {
        if (self == null && owner.isEmpty()) throw new NullPointerException(name + " was called on null");
        if (self instanceof Json.Items || self instanceof Numbers) self = Arguments.make(self, Object.class);
        Class<?> type = self != null ? self.getClass() : Runner.submission.loader.loadClass(owner);
        List<Executable> named = new ArrayList<>();
        if (name.equals("new")) named.addAll(List.of(type.getConstructors()));
        else addMethods(type, name, named);
        named.removeIf(one -> one.getParameterCount() != args.length);
        named.sort(Comparator.comparing(LibraryCall::rankOf));
        for (Executable candidate : named) {
            Object[] made = argumentsFor(candidate, args);
            if (made == null) continue;
            try {
                return candidate instanceof Method method ? method.invoke(self, made) : ((Constructor<?>) candidate).newInstance(made);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        }
        throw new Steps.Missing(name.equals("new") ? "new " + type.getSimpleName() : name);
    }

    /** The JDK hides classes such as a list's iterator, whose methods are then called through an interface. */
    private static void addMethods(Class<?> type, String name, List<Executable> found) {
        if (type == null) return;
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name) && !Modifier.isPrivate(method.getModifiers()) && method.trySetAccessible()) found.add(method);
        }
        addMethods(type.getSuperclass(), name, found);
        for (Class<?> implemented : type.getInterfaces()) addMethods(implemented, name, found);
    }

    private static String rankOf(Executable candidate) {
        StringBuilder rank = new StringBuilder();
        for (Class<?> type : candidate.getParameterTypes()) rank.append(PREFERRED.contains(type) ? PREFERRED.indexOf(type) : PREFERRED.size());
        return rank + Arrays.toString(candidate.getParameterTypes());
    }

    /** Null unless all of them fit. */
    private static Object[] argumentsFor(Executable candidate, Object[] args) {
        Object[] made = new Object[args.length];
        for (int i = 0; i < args.length; i++) {
            Class<?> type = candidate.getParameterTypes()[i];
            Class<?> boxed = type.isPrimitive() ? Arguments.zero(type).getClass() : type;
            if (args[i] instanceof Double && type.isPrimitive() && type != double.class && type != float.class) return null;
            if (args[i] instanceof Long && type == int.class || type == char.class && String.valueOf(args[i]).length() != 1) return null;
            try {
                made[i] = Arguments.make(args[i], candidate.getGenericParameterTypes()[i]);
            } catch (Steps.Missing | IllegalArgumentException | ClassCastException misfit) {
                return null;
            }
            // A constant, such as `System.in`, is no text.
            if (args[i] instanceof Json.Fields && made[i] instanceof String) return null;
            if (made[i] == null ? type.isPrimitive() : !boxed.isInstance(made[i])) return null;
        }
        return made;
    }
}
