package rollgrade.runner;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A method or constructor of the spec, as the student wrote it. */
final class BoundMethod {
    /** The rewriting moves a method's own code to this name, behind one that asks StandIns first. */
    private static final String OWN = "$own";

    final String key;
    final boolean isStatic;
    final boolean isVoid;
    final boolean isProgram;
    final boolean isConstructor;
    final boolean isLibraryCall;
    private final Map<String, Object> binding;
    private final int[] order;
    private Executable target;
    private Executable own;
    private Type[] types;
    boolean entered;
    Map<String, Object> standIn;

    BoundMethod(String key, Map<String, Object> binding) {
        this.key = key;
        this.binding = binding;
        isStatic = Json.flag(binding.get("isStatic"));
        isVoid = Json.flag(binding.get("isVoid"));
        isProgram = Json.flag(binding.get("isProgram"));
        isConstructor = binding.get("name").equals("new");
        isLibraryCall = Json.flag(binding.get("isLibraryCall"));
        order = (int[]) Arguments.make(binding.get("order"), int[].class);
    }

    void forget() {
        target = own = null;
    }

    Class<?> owner() throws ClassNotFoundException {
        return target().getDeclaringClass();
    }

    Class<?> returnType() throws ClassNotFoundException {
        return target() instanceof Method method ? method.getReturnType() : owner();
    }

    Type genericReturnType() {
        return ((Method) target).getGenericReturnType();
    }

    void overwrite(Object[] arranged, List<?> after) throws ClassNotFoundException {
        target();
        for (int i = 0; i < order.length; i++) if (order[i] < after.size()) Arguments.overwrite(arranged[i], after.get(order[i]), types[i]);
    }

    /** Turns the spec's arguments into the student's types, in place, and returns them in the student's order. */
    Object[] arrange(Object[] args) throws ClassNotFoundException {
        target();
        Object[] arranged = new Object[order.length];
        for (int i = 0; i < order.length; i++) arranged[i] = args[order[i]] = Arguments.make(args[order[i]], types[i]);
        return arranged;
    }

    Object[] inSpecOrder(Object[] arranged) {
        Object[] args = new Object[arranged.length];
        for (int i = 0; i < order.length; i++) args[order[i]] = arranged[i];
        return args;
    }

    Object call(Object self, Object[] arranged) throws Throwable {
        if (!entered) Runner.enter(this);
        return invoke(target(), self, arranged);
    }

    Object callInLibrary(Object self, Object[] args) throws Throwable {
        return LibraryCall.call((String) binding.get("owner"), (String) binding.get("name"), self, args);
    }

    Object callOwn(Object self, Object[] arranged) throws Throwable {
        if (own == null) own = find(binding.get("name") + OWN);
        return invoke(own, self, arranged);
    }

    /** An object of the class, for a method that should have been static or a constructor that crashed. */
    Object instance() throws Throwable {
        return invoke(owner().getDeclaredConstructor(), null, new Object[0]);
    }

    private Object invoke(Executable code, Object self, Object[] args) throws Throwable {
        try {
            if (code instanceof Method method) {
                return method.invoke(self != null || Modifier.isStatic(code.getModifiers()) ? self : instance(), args);
            }
            code.setAccessible(true);
            return ((Constructor<?>) code).newInstance(args);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private Executable target() throws ClassNotFoundException {
        if (target == null) {
            target = find((String) binding.get("name"));
            types = target.getGenericParameterTypes();
        }
        return target;
    }

    private Executable find(String name) throws ClassNotFoundException {
        Class<?> owner = Runner.submission.loader.loadClass((String) binding.get("owner"));
        for (Executable candidate : isConstructor ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
            if (!isConstructor && (!candidate.getName().equals(name) || ((Method) candidate).isBridge())) continue;
            List<String> names = new ArrayList<>();
            for (Class<?> type : candidate.getParameterTypes()) names.add(type.getSimpleName());
            if (!names.equals(binding.get("types"))) continue;
            candidate.setAccessible(true);
            return candidate;
        }
        throw new Steps.Missing(key);
    }
}
