package dev.sluice.scan.format;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a file can be trusted to say about some rows of a column.
 *
 * @param bounds limits on the values, which need not occur in the data; null if unknown
 * @param exact set only if results may be taken from the statistics, without reading a row
 */
public record ColumnStatistics(
        boolean mayHaveNulls,
        boolean mayHaveValues,
        @Nullable Bounds bounds,
        @Nullable Exact exact) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(true, true, null);
    public static final ColumnStatistics ONLY_NULLS = new ColumnStatistics(true, false, null);

    public ColumnStatistics(boolean mayHaveNulls, boolean mayHaveValues, @Nullable Bounds bounds) {
        this(mayHaveNulls, mayHaveValues, bounds, null);
    }

    /**
     * Facts rather than limits.
     *
     * @param boundsOccur whether the bounds are the least and the greatest value
     */
    public record Exact(long valueCount, boolean boundsOccur) {}

    /** Whole numbers or text. Writers' bounds on doubles leave NaN out, so they prove nothing. */
    public record Bounds(Value min, Value max) {
        /** -1, 0 or 1. */
        public static int compare(Value left, Value right) {
            return Integer.signum(
                    left.hasText()
                            ? ByteString.unsignedLexicographicalComparator().compare(left.getText(), right.getText())
                            : Long.compare(left.getInteger(), right.getInteger()));
        }
    }
}
