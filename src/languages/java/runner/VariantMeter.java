package rollgrade.runner;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** What a program that holds many edits calls. See Meter in model/protocol.ts. */
public final class VariantMeter {
    public static int variant;
    private static final BitSet SITES = new BitSet();
    private static boolean isOn;
    private static int maxPasses;
    private static int passes;
    private static int mostPasses;
    private static Case counted;

    static void begin(Map<String, Object> meter) {
        isOn = meter != null;
        if (!isOn) return;
        int wanted = Json.number(meter.get("variant"));
        // The edit may be in a field's first value.
        Statics.changed |= wanted != variant;
        variant = wanted;
        maxPasses = Json.number(meter.get("maxPasses"));
        mostPasses = 0;
        SITES.clear();
    }

    public static void passSite(int site) {
        if (!isOn) return;
        Case now = Case.now();
        if (now != counted) passes = 0;
        counted = now;
        SITES.set(site);
        mostPasses = Math.max(mostPasses, ++passes);
        if (passes > maxPasses) throw now.stop("time");
    }

    record Reading(BitSet sites, int mostPasses) {}

    static Reading reading() {
        return new Reading((BitSet) SITES.clone(), mostPasses);
    }

    /** Counts what was read in an earlier batch, whose results serve this one too. */
    static void restore(Reading earlier) {
        SITES.or(earlier.sites());
        mostPasses = Math.max(mostPasses, earlier.mostPasses());
    }

    /** The batch's MeterReading, or null if it was not metered. */
    static Map<String, Object> end() {
        if (!isOn) return null;
        isOn = false;
        List<Object> sites = new ArrayList<>();
        for (int site = SITES.nextSetBit(0); site >= 0; site = SITES.nextSetBit(site + 1)) sites.add(site);
        return Json.of("sites", sites, "passes", mostPasses);
    }
}
