package dev.sluice.scan.expression;

import dev.sluice.protocol.join.XxHash64;
import dev.sluice.scan.join.KeyMatcher;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;

/** Whether a key may be in a join filter. Never NULL. */
final class KeyProbe extends Evaluator {
    private final Evaluator key;
    private final KeyMatcher matcher;
    private final boolean text;
    /** The selected keys side by side, so that one straight kernel serves every selection. */
    private final long[] gathered;
    /** A bit for each selected row. */
    private final long[] marks;

    private final Vector verdicts;

    KeyProbe(Evaluator key, KeyMatcher matcher, boolean text) {
        super(key.memory);
        this.key = key;
        this.matcher = matcher;
        this.text = text;
        gathered = memory.longs(Selection.BATCH_ROWS);
        marks = memory.longs(Selection.BATCH_ROWS / Long.SIZE);
        verdicts = new Vector(memory);
    }

    @Override
    Vector compute(Selection selection) {
        mark(selection);
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            verdicts.values[rows[i]] = marks[i >>> 6] >>> i & 1;
        }
        return verdicts;
    }

    @Override
    public void select(Selection selection) {
        mark(selection);
        selection.retainMarked(marks);
    }

    private void mark(Selection selection) {
        Vector vector = key.flat(selection);
        long[] keys = text ? hash(vector, selection) : gather(vector.values, selection);
        int count = selection.count();
        for (int first = 0; first < count; first += Long.SIZE) {
            int length = Math.min(Long.SIZE, count - first);
            marks[first >>> 6] = text ? matcher.matchHashes(keys, first, length) : matcher.match(keys, first, length);
        }
        if (vector.hasNulls) {
            markNulls(vector.nulls, selection);
        }
    }

    private long[] gather(long[] values, Selection selection) {
        int count = selection.count();
        if (count == selection.end()) {
            return values;
        }
        int[] rows = selection.rows();
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return gathered;
    }

    private long[] hash(Vector vector, Selection selection) {
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            if (!vector.isNull(rows[i])) {
                long span = vector.values[rows[i]];
                gathered[i] = XxHash64.ofBytes(vector.bytes, Text.start(span), Text.length(span), matcher.seed());
            }
        }
        return gathered;
    }

    private void markNulls(boolean[] nulls, Selection selection) {
        int[] rows = selection.rows();
        long verdict = matcher.matchesNull() ? -1 : 0;
        for (int first = 0; first < selection.count(); first += Long.SIZE) {
            long mask = 0;
            for (int i = Math.min(first + Long.SIZE, selection.count()) - 1; i >= first; i--) {
                mask = 2 * mask + (nulls[rows[i]] ? 1 : 0);
            }
            marks[first >>> 6] = (marks[first >>> 6] & ~mask) | (verdict & mask);
        }
    }
}
