package dev.sluice.bench.report;

import dev.sluice.bench.measure.Verdict;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.runner.Pushdown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.TreeSet;

/** Figures as people read them. */
public final class Text {
    private Text() {}

    public static String seconds(double millis) {
        return String.format(Locale.ROOT, "%.2f s", millis / 1_000);
    }

    public static String ratio(double ratio) {
        return String.format(Locale.ROOT, "%.2fx", ratio);
    }

    /** In powers of ten, as link speeds are. */
    public static String bytes(double bytes) {
        if (bytes < 1e3) {
            return Math.round(bytes) + " B";
        }
        return bytes < 1e6
                ? String.format(Locale.ROOT, "%.1f kB", bytes / 1e3)
                : String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }

    public static String withSpread(long medianMillis, List<Long> runsMillis) {
        return String.format(
                Locale.ROOT,
                "%s (%.2f-%.2f)",
                seconds((double) medianMillis),
                Collections.min(runsMillis) / 1e3,
                Collections.max(runsMillis) / 1e3);
    }

    public static String heading(Link link) {
        return link.isShaped() ? "Link: " + link.rate() : "Link: unshaped. A gain here is not from the network.";
    }

    public static String verdict(Verdict verdict) {
        String result = verdict.sameResult() ? "same result" : "DIFFERENT RESULT (" + verdict.difference() + ")";
        return verdict.failedTasks() == 0 ? result : result + "; FAILED TASKS: " + verdict.failedTasks();
    }

    /** Such as "6 served, 2 handed back (wide_decimal), not pushed (unsupported_type)". */
    public static String units(Pushdown pushdown) {
        List<String> parts = new ArrayList<>(List.of(pushdown.unitsServed() + " served"));
        new TreeMap<>(pushdown.unitsHandedBack())
                .forEach((reason, units) -> parts.add(units + " handed back (" + reason + ")"));
        if (!pushdown.notPushed().isEmpty()) {
            parts.add("not pushed (" + String.join(", ", new TreeSet<>(pushdown.notPushed())) + ")");
        }
        return String.join(", ", parts);
    }
}
