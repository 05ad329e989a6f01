package dev.sluice.scan.vector;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;

/** The protocol's order of values, for code that compares one pair at a time. */
public enum Order {
    NUMBERS,
    FLOATS,
    TEXT;

    public static Order of(Type type) {
        if (Types.isText(type)) {
            return TEXT;
        }
        return Types.isFloating(type) ? FLOATS : NUMBERS;
    }

    /** Negative, zero or positive, for two rows of flat vectors that are not null. */
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        long leftValue = left.values[leftRow];
        long rightValue = right.values[rightRow];
        if (this == TEXT) {
            return Text.compare(left.bytes, leftValue, right.bytes, rightValue);
        }
        if (this == FLOATS) {
            return Long.compare(Doubles.orderKey(leftValue), Doubles.orderKey(rightValue));
        }
        int byWraps = Long.compare(left.wrapsAt(leftRow), right.wrapsAt(rightRow));
        return byWraps != 0 ? byWraps : Long.compare(leftValue, rightValue);
    }
}
