package dev.sluice.scan.format;

import org.jspecify.annotations.Nullable;

/**
 * One column of one unit.
 *
 * @param reader null if the file lacks the column, which then reads as NULL
 * @param trustedRange the reader's values that are not handed back, or null if that is all of them
 */
public record UnitColumn(
        @Nullable ColumnReader reader,
        long storedBytes,
        ColumnStatistics statistics,
        @Nullable ValueRange trustedRange,
        ColumnIndex index) {
    public static final UnitColumn MISSING =
            new UnitColumn(null, 0, ColumnStatistics.ONLY_NULLS, null, ColumnIndex.NONE);
}
