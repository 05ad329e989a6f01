package dev.sluice.scan.output;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.SortKey;
import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Order;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps a unit's first N rows. Candidates pile up and are now and then cut back to N; from then on the last of those
 * turns rows away on their sort keys alone, before their other columns are decoded.
 */
public final class TopN implements Operator {
    private final List<Evaluator> projections;
    private final List<SortKey> keys;
    private final Order[] orders;
    private final int limit;
    private final OutputBatch output;

    private final Vector[] batch;
    private Vector[] candidates;
    private Vector[] spare;
    private int candidateCount;
    /** The candidate that is the Nth, or -1 while there have been too few. */
    private int threshold = -1;

    private boolean finished;
    private int written;

    public TopN(Fragment fragment, List<Evaluator> projections, OutputBatch output, MemoryAccount memory) {
        this.projections = projections;
        this.output = output;
        keys = fragment.getOrderList();
        limit = (int) fragment.getLimit();
        orders = fragment.getProjectionsList().stream()
                .map(projection -> Order.of(projection.getType()))
                .toArray(Order[]::new);
        batch = new Vector[orders.length];
        candidates = new Vector[orders.length];
        spare = new Vector[orders.length];
        Arrays.setAll(candidates, column -> new Vector(memory, 0));
        Arrays.setAll(spare, column -> new Vector(memory, 0));
    }

    @Override
    public void add(Selection selection) {
        int[] rows = selection.rows();
        if (threshold >= 0) {
            keys.forEach(key -> batch[key.getProjection()] =
                    projections.get(key.getProjection()).flat(selection));
            int kept = 0;
            for (int i = 0; i < selection.count(); i++) {
                if (compare(batch, rows[i], threshold) < 0) {
                    rows[kept++] = rows[i];
                }
            }
            selection.shrink(kept);
        }
        if (selection.count() == 0) {
            return;
        }
        for (int column = 0; column < orders.length; column++) {
            copy(
                    projections.get(column).flat(selection),
                    rows,
                    selection.count(),
                    candidates[column],
                    candidateCount,
                    column);
        }
        candidateCount += selection.count();
        if (candidateCount >= 2 * limit) {
            cutBack();
        }
    }

    @Override
    public void finish() {
        if (candidateCount > limit) {
            cutBack();
        }
        finished = true;
    }

    @Override
    public boolean drain() {
        int count = finished ? Math.min(candidateCount - written, Selection.BATCH_ROWS) : 0;
        if (count == 0) {
            return false;
        }
        output.addRows(count);
        for (int column = 0; column < orders.length; column++) {
            for (int row = written; row < written + count; row++) {
                output.column(column).add(candidates[column], row);
            }
        }
        written += count;
        return true;
    }

    /** The sort is stable, so of rows that tie the earlier stay. */
    private void cutBack() {
        int[] best = IntStream.range(0, candidateCount)
                .boxed()
                .sorted((left, right) -> compare(candidates, left, right))
                .limit(limit)
                .mapToInt(Integer::intValue)
                .toArray();
        for (int column = 0; column < orders.length; column++) {
            spare[column].clear();
            copy(candidates[column], best, limit, spare[column], 0, column);
        }
        Vector[] old = candidates;
        candidates = spare;
        spare = old;
        candidateCount = limit;
        threshold = limit - 1;
    }

    private void copy(Vector source, int[] rows, int count, Vector target, int offset, int column) {
        target.ensureCapacity(offset + count);
        for (int i = 0; i < count; i++) {
            target.set(offset + i, source, rows[i], orders[column] == Order.TEXT);
        }
    }

    private int compare(Vector[] columns, int row, int candidate) {
        for (int index = 0; index < keys.size(); index++) {
            SortKey key = keys.get(index);
            Vector left = columns[key.getProjection()];
            Vector right = candidates[key.getProjection()];
            int sign;
            if (left.isNull(row) || right.isNull(candidate)) {
                sign = Boolean.compare(left.isNull(row), right.isNull(candidate)) * (key.getNullsFirst() ? -1 : 1);
            } else {
                sign = orders[key.getProjection()].compare(left, row, right, candidate)
                        * (key.getDescending() ? -1 : 1);
            }
            if (sign != 0) {
                return sign;
            }
        }
        return 0;
    }
}
