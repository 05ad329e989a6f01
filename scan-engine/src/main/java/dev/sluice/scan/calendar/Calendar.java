package dev.sluice.scan.calendar;

import dev.sluice.protocol.EarlyDates;

/** How a file numbers early days. */
public enum Calendar {
    PROLEPTIC,
    /** Julian until 4 October 1582, which the 15th follows. */
    HYBRID,
    UNKNOWN;

    /** The calendar to read a file by, if this is the one that its footer names. */
    public Calendar under(EarlyDates policy) {
        return switch (policy) {
            case EARLY_DATES_TRUST_FOOTER -> this;
            case EARLY_DATES_ASSUME_PROLEPTIC -> this == UNKNOWN ? PROLEPTIC : this;
            case EARLY_DATES_ASSUME_HYBRID -> this == UNKNOWN ? HYBRID : this;
            default -> UNKNOWN;
        };
    }
}
