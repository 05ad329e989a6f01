package dev.sluice.protocol;

import java.util.Locale;

/** How a {@link Reason} is shown to people. */
public final class Reasons {
    private Reasons() {}

    /** The name used in plans, metrics and logs. */
    public static String label(Reason reason) {
        return reason.name().toLowerCase(Locale.ROOT);
    }
}
