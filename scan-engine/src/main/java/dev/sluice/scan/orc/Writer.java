package dev.sluice.scan.orc;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.calendar.Calendar;
import dev.sluice.scan.failure.HandBackException;
import java.util.List;
import java.util.Set;
import org.apache.orc.OrcProto.CalendarKind;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.PostScript;

/** What the program that wrote a file is known to get right. Each numbers its own fixes in the writer version. */
final class Writer {
    private static final int JAVA = 0;
    private static final int CPP = 1;
    private static final int PRESTO = 2;
    private static final int TRINO = 4;

    // The Java writer's versions, by what each put right.
    private static final int MERGED_STATISTICS = 1;
    private static final int DECIMAL_NULLS = 4;
    private static final int UTF8_BLOOM_FILTERS = 5;
    private static final int UTC_TIMESTAMP_BOUNDS = 6;
    private static final int DECIMAL_BOUNDS = 7;

    private static final List<Integer> FORMAT_2_PREVIEW = List.of(1, 9999);
    private static final Set<List<Integer>> FORMATS =
            Set.of(List.of(), List.of(0, 11), List.of(0, 12), FORMAT_2_PREVIEW);

    private final int program;
    private final int version;
    private final List<Integer> format;
    private final Calendar calendar;

    Writer(PostScript postScript, Footer footer) {
        program = footer.getWriter();
        version = postScript.getWriterVersion();
        format = postScript.getVersionList();
        calendar = !footer.hasCalendar()
                ? Calendar.UNKNOWN
                : footer.getCalendar() == CalendarKind.PROLEPTIC_GREGORIAN ? Calendar.PROLEPTIC : Calendar.HYBRID;
        if (!FORMATS.contains(format)) {
            throw new HandBackException(Reason.UNSUPPORTED_FORMAT, "the file is of an unknown version of ORC");
        }
    }

    Calendar calendar() {
        return calendar;
    }

    /** Whether a decimal of up to 18 digits is stored as runs of integers, all at the column's scale. */
    boolean storesShortDecimalsAsIntegers() {
        return format.equals(FORMAT_2_PREVIEW);
    }

    /** Whether anything in the statistics and row indexes is believed. */
    boolean isKnown() {
        return isJavaSince(MERGED_STATISTICS) || program == CPP || program == PRESTO || program == TRINO;
    }

    boolean countsValues(Storage storage) {
        return isKnown() && (storage != Storage.DECIMAL || program != JAVA || version >= DECIMAL_NULLS);
    }

    boolean boundsValues(Storage storage) {
        return switch (storage) {
            case BYTE, INTEGER, DATE -> isKnown();
            // The C++ writer's comparison stops at a zero byte.
            case STRING -> isKnown() && program != CPP;
            case BOOLEAN -> isJavaSince(MERGED_STATISTICS);
            case CLOCK_TIME, INSTANT -> isJavaSince(UTC_TIMESTAMP_BOUNDS);
            case DECIMAL -> isJavaSince(DECIMAL_BOUNDS);
            // Bounds leave NaN out, and those of a CHAR are of padded values.
            case FLOAT, DOUBLE, CHAR, BINARY -> false;
        };
    }

    /** Early Java writers, and releases of the others, have hashed values otherwise or left some out. */
    boolean fillsBloomFilters(Storage storage) {
        return switch (storage) {
            case BYTE, INTEGER, DATE, STRING, BINARY -> isJavaSince(UTF8_BLOOM_FILTERS);
            default -> false;
        };
    }

    private boolean isJavaSince(int fix) {
        return program == JAVA && version >= fix;
    }
}
