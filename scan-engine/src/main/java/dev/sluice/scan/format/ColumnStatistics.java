package dev.sluice.scan.format;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a file can be trusted to say about some rows of a column.
 *
 * @param bounds limits on the values, which need not occur in the data; null if unknown
 */
public record ColumnStatistics(
        boolean mayHaveNulls,
        boolean mayHaveValues,
        @Nullable Bounds bounds) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(true, true, null);
    public static final ColumnStatistics ONLY_NULLS = new ColumnStatistics(true, false, null);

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
