package dev.sluice.scan.output;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Failures;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.SortKey;
import dev.sluice.scan.expression.Analysis;
import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Order;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps a unit's first N rows. Candidates pile up and are now and then cut back to N; from then on the last of those
 * turns rows away on their sort keys alone. Columns that neither the filter nor the keys read are read afterwards, for
 * the N rows only.
 */
public final class TopN implements Operator {
    private final List<Evaluator> projections;
    private final List<SortKey> keys;
    private final Order[] orders;
    private final int limit;
    private final OutputBatch output;
    private final MemoryAccount memory;

    /** The projections that candidates carry along, because readers cannot go back for their columns. */
    private final BitSet carried;

    /** The engine would compute these for every row, and raise their errors. */
    private final List<Evaluator> fallible;

    private final Vector[] batch;
    private final int[] storage;
    private Vector[] candidates;
    private Vector[] spare;

    /** Each candidate's row in the unit. Candidates stay in that order. */
    private long[] rowNumbers = new long[0];

    private int candidateCount;

    /** The candidate that is the Nth, or -1 while there have been too few. */
    private int threshold = -1;

    private boolean finished;
    private int written;

    public TopN(Fragment fragment, List<Evaluator> projections, OutputBatch output, MemoryAccount memory) {
        this.projections = projections;
        this.output = output;
        this.memory = memory;
        keys = fragment.getOrderList();
        limit = (int) fragment.getLimit();
        orders = fragment.getProjectionsList().stream()
                .map(projection -> Order.of(projection.getType()))
                .toArray(Order[]::new);
        carried = carried(fragment);
        fallible = fallible(fragment).mapToObj(projections::get).toList();
        batch = new Vector[orders.length];
        storage = memory.ints(Selection.BATCH_ROWS);
        candidates = new Vector[orders.length];
        spare = new Vector[orders.length];
        Arrays.setAll(candidates, column -> new Vector(memory, 0));
        Arrays.setAll(spare, column -> new Vector(memory, 0));
    }

    private static IntStream fallible(Fragment fragment) {
        return IntStream.range(0, fragment.getProjectionsCount())
                .filter(index -> Failures.mayFail(fragment.getProjections(index)));
    }

    /** The keys, what may fail, and every projection that shares a column with the filter or with one that is carried. */
    private static BitSet carried(Fragment fragment) {
        List<Expression> projections = fragment.getProjectionsList();
        BitSet carried = new BitSet();
        BitSet read = new BitSet();
        fragment.getOrderList().forEach(key -> carried.set(key.getProjection()));
        fallible(fragment).forEach(carried::set);
        fragment.getFiltersList().forEach(filter -> read.or(Analysis.columns(filter)));
        fragment.getJoinKeysList().forEach(key -> read.or(Analysis.columns(key)));
        for (int before = -1; before < carried.cardinality(); ) {
            before = carried.cardinality();
            carried.stream().forEach(index -> read.or(Analysis.columns(projections.get(index))));
            IntStream.range(0, projections.size())
                    .filter(index -> Analysis.columns(projections.get(index)).intersects(read))
                    .forEach(carried::set);
        }
        return carried;
    }

    @Override
    public void add(Selection selection) {
        fallible.forEach(projection -> projection.evaluate(selection));
        if (threshold >= 0) {
            keepBetterRows(selection);
        }
        int[] rows = selection.rows();
        int count = selection.count();
        if (count == 0 || limit == 0) {
            return;
        }
        carried.stream()
                .forEach(column -> copy(
                        projections.get(column).flat(selection),
                        rows,
                        count,
                        candidates[column],
                        candidateCount,
                        column));
        rowNumbers = memory.grow(rowNumbers, candidateCount + count);
        for (int i = 0; i < count; i++) {
            rowNumbers[candidateCount++] = selection.firstRow() + rows[i];
        }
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
        if (!finished || written == candidateCount) {
            return false;
        }
        long firstRow = rowNumbers[written];
        int count = 0;
        while (written + count < candidateCount && rowNumbers[written + count] - firstRow < Selection.BATCH_ROWS) {
            storage[count] = (int) (rowNumbers[written + count] - firstRow);
            count++;
        }
        Selection rows = Selection.of(firstRow, storage, count);
        output.addRows(count);
        for (int column = 0; column < orders.length; column++) {
            if (carried.get(column)) {
                for (int candidate = written; candidate < written + count; candidate++) {
                    output.column(column).add(candidates[column], candidate);
                }
            } else {
                output.column(column).addAll(projections.get(column), rows);
            }
        }
        written += count;
        return true;
    }

    private void keepBetterRows(Selection selection) {
        dropWorseNumbers(selection);
        if (selection.count() == 0) {
            return;
        }
        keys.forEach(key -> batch[key.getProjection()] =
                projections.get(key.getProjection()).flat(selection));
        int[] rows = selection.rows();
        int kept = 0;
        for (int i = 0; i < selection.count(); i++) {
            if (compare(batch, rows[i], threshold) < 0) {
                rows[kept++] = rows[i];
            }
        }
        selection.shrink(kept);
    }

    /** The usual first key is a plain number, which settles nearly every row. */
    private void dropWorseNumbers(Selection selection) {
        int column = keys.get(0).getProjection();
        Vector vector = projections.get(column).flat(selection);
        Vector held = candidates[column];
        if (orders[column] != Order.NUMBERS || vector.hasNulls || vector.wide || held.wide || held.isNull(threshold)) {
            return;
        }
        // Flipping all bits reverses the order.
        long flip = keys.get(0).getDescending() ? -1 : 0;
        long bound = held.values[threshold] ^ flip;
        long[] values = vector.values;
        int[] rows = selection.rows();
        int count = selection.count();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if ((values[rows[i]] ^ flip) <= bound) {
                rows[kept++] = rows[i];
            }
        }
        selection.shrink(kept);
    }

    /** The sort is stable, so of rows that tie the earlier stay. */
    private void cutBack() {
        int[] best = IntStream.range(0, candidateCount)
                .boxed()
                .sorted((left, right) -> compare(candidates, left, right))
                .limit(limit)
                .mapToInt(Integer::intValue)
                .toArray();
        int last = best[limit - 1];
        Arrays.sort(best);
        carried.stream().forEach(column -> {
            spare[column].clear();
            copy(candidates[column], best, limit, spare[column], 0, column);
        });
        for (int i = 0; i < limit; i++) {
            rowNumbers[i] = rowNumbers[best[i]];
        }
        Vector[] old = candidates;
        candidates = spare;
        spare = old;
        candidateCount = limit;
        threshold = Arrays.binarySearch(best, last);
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
                sign = key.getNullsFirst()
                        ? Boolean.compare(right.isNull(candidate), left.isNull(row))
                        : Boolean.compare(left.isNull(row), right.isNull(candidate));
            } else {
                sign = key.getDescending()
                        ? orders[key.getProjection()].compare(right, candidate, left, row)
                        : orders[key.getProjection()].compare(left, row, right, candidate);
            }
            if (sign != 0) {
                return sign;
            }
        }
        return 0;
    }
}
