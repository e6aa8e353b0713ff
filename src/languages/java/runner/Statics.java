package rollgrade.runner;

import java.io.BufferedReader;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Scanner;
import java.util.regex.Pattern;

/**
 * Gives each case fresh static state. A new class loader would do that too, but at a hundred times the cost of a
 * call. So the rewriting moves each static initialiser to `$init`, which runs again when a case may have changed
 * anything.
 */
public final class Statics {
    private static final class Slot {
        Field field;
        boolean isPrimitive;
        Object value;
        Object contents;

        Object read() {
            try {
                return field.get(null);
            } catch (IllegalAccessException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
    }

    private static final List<Method> INITIALISERS = new ArrayList<>();
    private static final List<Slot> SLOTS = new ArrayList<>();
    private static Class<?> opened;
    private static int initialising;
    static boolean changed;
    private static boolean alwaysChanged;
    private static boolean discarded;
    private static boolean mustReload;
    private static boolean hasWriters;

    /** The whole of each rewritten class's static initialiser. */
    public static void initialise(Class<?> type) throws Throwable {
        Method initialiser = type.getDeclaredMethod("$init");
        initialiser.setAccessible(true);
        run(initialiser);
        // Listed on finishing, so that a class comes after those that its initialiser used.
        INITIALISERS.add(initialiser);
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) || Modifier.isFinal(field.getModifiers())) continue;
            Slot slot = new Slot();
            slot.field = field;
            slot.isPrimitive = field.getType().isPrimitive();
            field.setAccessible(true);
            SLOTS.add(remember(slot));
        }
    }

    static boolean isInitialising() {
        return initialising > 0;
    }

    /** An initialiser that draws or looks at the clock must run again in each case. */
    static void noteChance() {
        alwaysChanged |= initialising > 0;
    }

    static void noteChanges(Case ended) {
        boolean read = ended.hasRead();
        mustReload |= Runner.submission.needsReload && (read || ended.sawEnd() || ended.inProgram);
        changed |= alwaysChanged || Folder.wasUsed || read || ended.sawEnd() || ended.inProgram || ended.hasProblem;
        for (int i = 0; i < SLOTS.size() && !changed; i++) {
            Slot slot = SLOTS.get(i);
            Object value = slot.read();
            changed = slot.isPrimitive ? !value.equals(slot.value) : value != slot.value;
            changed |= slot.contents != null && !Objects.deepEquals(slot.contents, value);
        }
    }

    static void discard() {
        discarded = true;
    }

    /** Lets go of the classes of a loader that is being replaced. */
    static void forget() {
        INITIALISERS.clear();
        SLOTS.clear();
        alwaysChanged = false;
    }

    /** Without `isFresh` the state is kept, unless it can no longer be used. */
    static void refresh(boolean isFresh) throws Throwable {
        if (discarded || isFresh && mustReload) {
            forget();
            Runner.submission.reload(false);
        } else if (isFresh && (changed || Case.latest.inProgram)) {
            for (Slot slot : SLOTS) slot.field.set(null, Arguments.zero(slot.field.getType()));
            for (Method initialiser : new ArrayList<>(INITIALISERS)) run(initialiser);
            for (Slot slot : SLOTS) remember(slot);
        } else return;
        opened = null;
        changed = discarded = mustReload = false;
    }

    /** Many programs declare their global Scanner and create it in main, which a call to one method skips. */
    static void openReaders(Class<?> owner) throws ReflectiveOperationException {
        if (opened == owner) return;
        opened = Class.forName(owner.getName(), true, owner.getClassLoader());
        for (Slot slot : SLOTS) {
            if (slot.read() != null) continue;
            Class<?> type = slot.field.getType();
            if (type == PlainScanner.class) slot.field.set(null, new PlainScanner(Terminal.IN));
            else if (type == Scanner.class) slot.field.set(null, new Scanner(Terminal.IN));
            else if (type == BufferedReader.class) slot.field.set(null, new BufferedReader(new InputStreamReader(Terminal.IN)));
            else if (type == PrintWriter.class) slot.field.set(null, new PrintWriter(Terminal.OUT, true));
            else if (type == Console.class) slot.field.set(null, new Console());
            else if (type.isInstance(new SteeredRandom()) && type != Object.class && Runner.submission.steerSeeded) {
                slot.field.set(null, new SteeredRandom());
            }
            remember(slot);
        }
    }

    /** Likewise, a program may leave it to main to flush what its methods print. */
    static void flushWriters() {
        for (int i = 0; hasWriters && i < SLOTS.size(); i++) {
            try {
                if (SLOTS.get(i).value instanceof Flushable writer) writer.flush();
            } catch (IOException closedByStudent) {
                // Closing flushed it.
            }
        }
    }

    private static void run(Method initialiser) throws Throwable {
        Case now = Case.latest;
        int printed = now.terminal().size();
        initialising++;
        try {
            initialiser.invoke(null);
        } catch (InvocationTargetException thrown) {
            discarded = true;
            throw thrown.getCause();
        } finally {
            initialising--;
        }
        // What a class prints on loading belongs to the program, and not to whichever method is called first.
        if (!now.inProgram) now.terminal().erase(printed);
    }

    private static Slot remember(Slot slot) {
        Object value = slot.value = slot.read();
        hasWriters |= value instanceof Flushable;
        if (value instanceof int[] numbers) slot.contents = numbers.clone();
        else if (value instanceof String[] words) slot.contents = words.clone();
        else alwaysChanged |= !slot.isPrimitive && !changesOnlyByUse(value);
        return slot;
    }

    /** Whether a value stays as it is unless the case reads or draws, which the runner sees. */
    private static boolean changesOnlyByUse(Object value) {
        boolean isStream = value instanceof PlainScanner || value instanceof Scanner || value instanceof Reader || value instanceof Flushable;
        return value == null || value instanceof String || value instanceof Integer || value instanceof Enum
                || isStream && !Runner.submission.hasOwnStreams || value instanceof Random || value instanceof Pattern;
    }
}
