package dev.sluice.scan.filter;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Value;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.ColumnStatistics.Bounds;

/** Calls that return the start of a text, as adapters write CHAR and VARCHAR columns. The text's bounds limit them too. */
final class TextPrefixes {
    private TextPrefixes() {}

    static boolean isPrefix(Expression call) {
        return call.getFunction() == Function.TRIM_RIGHT || keptCharacters(call) > 0;
    }

    /** What is left once all such calls are taken off. */
    static Expression whole(Expression operand) {
        return isPrefix(operand) ? whole(operand.getArguments(0)) : operand;
    }

    /** Whether the operand equals the value only where the whole text does. */
    static boolean equalsOnlyAsWhole(Expression operand, Value value) {
        return !isPrefix(operand)
                || (value.getText().size() < keptCharacters(operand) && !isPrefix(operand.getArguments(0)));
    }

    /** A prefix is at most its text, and at least any start of the least text that the call would keep. */
    static ColumnStatistics statistics(Expression prefix, ColumnStatistics text) {
        Bounds bounds = text.bounds();
        if (bounds != null) {
            ByteString least = bounds.min().getText();
            int kept = prefix.getFunction() == Function.TRIM_RIGHT
                    ? bytesAboveSpace(least)
                    : (int) Math.min(least.size(), keptCharacters(prefix));
            bounds = new Bounds(
                    Value.newBuilder().setText(least.substring(0, kept)).build(), bounds.max());
        }
        return new ColumnStatistics(text.mayHaveNulls(), text.mayHaveValues(), bounds);
    }

    /** Zero for another call. */
    private static long keptCharacters(Expression call) {
        boolean fromStart = call.getFunction() == Function.SUBSTRING_CLIPPED
                && call.getArguments(1).getLiteral().getInteger() == 1;
        return fromStart ? call.getArguments(2).getLiteral().getInteger() : 0;
    }

    private static int bytesAboveSpace(ByteString text) {
        int count = 0;
        while (count < text.size() && Byte.toUnsignedInt(text.byteAt(count)) > ' ') {
            count++;
        }
        return count;
    }
}
