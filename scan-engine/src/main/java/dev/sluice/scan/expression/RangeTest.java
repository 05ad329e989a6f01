package dev.sluice.scan.expression;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Comparisons of one whole number with literals, joined by AND, as a single test. */
final class RangeTest extends StrictFunction {
    /** Bounds lie within this of zero, so a number beyond it compares as this does. No difference of two overflows. */
    private static final long FAR = 1L << 61;

    /** Both bounds are included. */
    record Range(Expression operand, long least, long greatest) {
        /** Null if the predicate is anything else. */
        static @Nullable Range of(Expression predicate) {
            if (predicate.getFunction() == Function.AND) {
                Range all = of(predicate.getArguments(0));
                for (int index = 1; index < predicate.getArgumentsCount() && all != null; index++) {
                    all = all.and(of(predicate.getArguments(index)));
                }
                return all;
            }
            if (predicate.getArgumentsCount() != 2
                    || !predicate.getArguments(1).getLiteral().hasInteger()) {
                return null;
            }
            Expression operand = predicate.getArguments(0);
            long bound = predicate.getArguments(1).getLiteral().getInteger();
            if (bound <= -FAR || bound >= FAR) {
                return null;
            }
            return switch (predicate.getFunction()) {
                case EQUAL -> new Range(operand, bound, bound);
                case LESS -> new Range(operand, -FAR, bound - 1);
                case LESS_OR_EQUAL -> new Range(operand, -FAR, bound);
                case GREATER -> new Range(operand, bound + 1, FAR);
                case GREATER_OR_EQUAL -> new Range(operand, bound, FAR);
                default -> null;
            };
        }

        private @Nullable Range and(@Nullable Range other) {
            return other == null || !other.operand.equals(operand)
                    ? null
                    : new Range(operand, Math.max(least, other.least), Math.min(greatest, other.greatest));
        }
    }

    private final long least;
    private final long greatest;

    RangeTest(Evaluator operand, Range range) {
        super(operand);
        least = range.least();
        greatest = range.greatest();
    }

    @Override
    boolean acceptsWide() {
        return true;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        long[] values = in[0].values;
        long[] verdicts = out.values;
        if (in[0].magnitude <= FAR && selection.isDense()) {
            int end = selection.end();
            for (int row = 0; row < end; row++) {
                verdicts[row] = test(values[row]);
            }
            return;
        }
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            long wraps = in[0].wrapsAt(row);
            verdicts[row] = test(wraps != 0 ? Long.signum(wraps) * FAR : Math.max(-FAR, Math.min(values[row], FAR)));
        }
    }

    private long test(long value) {
        return ((value - least) | (greatest - value)) >>> 63 ^ 1;
    }
}
