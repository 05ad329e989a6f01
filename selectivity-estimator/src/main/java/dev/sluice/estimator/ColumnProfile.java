package dev.sluice.estimator;

import dev.sluice.protocol.Value;

/** What an engine's catalog says about a column. Values are taken to be equally frequent and evenly spread. */
public final class ColumnProfile {
    /** Writers give up a dictionary at about this size. */
    private static final double DICTIONARY_BYTES = 1 << 20;

    /** The share of plain values that a fast codec typically leaves. */
    private static final double COMPRESSED_SHARE = 0.6;

    final double distinct;
    final double nulls;

    /** NaN if unknown. */
    final double min;

    final double max;
    final boolean whole;
    private final double averageBytes;

    /** The bounds are in the form of a literal of the column's type, and NULL if unknown. */
    public ColumnProfile(double distinct, double nulls, double averageBytes, Value min, Value max) {
        this.distinct = Math.max(1, distinct);
        this.nulls = nulls;
        this.averageBytes = averageBytes;
        this.min = number(min);
        this.max = number(max);
        whole = min.hasInteger();
    }

    /** The size of a value that is encoded among this many, be it in a file or in a batch. */
    double encodedBytes(double values) {
        double entries = Math.min(distinct, values);
        double plain =
                whole ? Math.min(averageBytes, bytesToTellApart(max - min + 1)) : averageBytes * COMPRESSED_SHARE;
        return entries * averageBytes > DICTIONARY_BYTES
                ? plain
                : Math.min(plain, bytesToTellApart(entries) + plain * entries / values);
    }

    /** NaN for text and NULL. */
    static double number(Value value) {
        if (value.hasInteger()) {
            return (double) value.getInteger();
        }
        return value.hasFloating() ? value.getFloating() : Double.NaN;
    }

    private static double bytesToTellApart(double values) {
        return Math.log(Math.max(2, values)) / Math.log(256);
    }
}
