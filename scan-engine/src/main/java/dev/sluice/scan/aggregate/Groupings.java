package dev.sluice.scan.aggregate;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the cheapest grouping that a batch's keys allow. Each change costs a flush, which sends groups twice, so what
 * failed is not tried again in the same way.
 */
final class Groupings {
    /** Fewer rows are too often in order by chance. */
    private static final int MIN_ORDERED_ROWS = 32;

    /** A dense group that stays empty costs about this many times less than hashing a row. */
    private static final int DENSE_GROUPS_PER_ROW = 3;

    private final MemoryAccount memory;
    private final List<Evaluator> keys;
    private final boolean[] text;
    private final long unitRows;
    private final int maxDenseGroups;
    private final @Nullable RangeDigit[] ranges;
    private final @Nullable DictionaryDigit[] dictionaries;
    private final int[] scratch;
    private @Nullable HashGrouping hash;
    private boolean mayTryRuns;

    Groupings(MemoryAccount memory, List<Evaluator> keys, boolean[] text, long unitRows, int maxDenseGroups) {
        this.memory = memory;
        this.keys = keys;
        this.text = text;
        this.unitRows = unitRows;
        this.maxDenseGroups = maxDenseGroups;
        ranges = new RangeDigit[keys.size()];
        dictionaries = new DictionaryDigit[keys.size()];
        scratch = memory.ints(keys.size() > 1 ? Selection.BATCH_ROWS : 0);
        mayTryRuns = keys.size() == 1 && !text[0];
    }

    /** Returns a grouping to which the batch has been assigned. */
    Grouping start(Selection rows, int[] groups) {
        if (mayTryRuns && rows.count() >= MIN_ORDERED_ROWS) {
            Grouping runs = new RunGrouping(memory, keys.get(0));
            mayTryRuns = false;
            if (runs.assign(rows, groups)) {
                return runs;
            }
        }
        Grouping dense = dense(rows);
        if (dense != null && dense.assign(rows, groups)) {
            return dense;
        }
        if (hash == null) {
            hash = new HashGrouping(memory, keys, text);
        }
        hash.assign(rows, groups);
        return hash;
    }

    /** Whether hashing should give way, as when an expression's results have since become a dictionary. */
    boolean hasBetterThan(Grouping current, Selection rows) {
        return current == hash && dense(rows) != null;
    }

    private @Nullable Grouping dense(Selection rows) {
        long expectedRows =
                rows.count() * Math.max(unitRows - rows.firstRow(), Selection.BATCH_ROWS) / Selection.BATCH_ROWS;
        int room = (int) Math.min(maxDenseGroups, Selection.BATCH_ROWS + DENSE_GROUPS_PER_ROW * expectedRows);
        List<KeyDigit> digits = new ArrayList<>();
        for (int column = 0; column < keys.size(); column++) {
            KeyDigit digit = digit(column, rows, room);
            if (digit == null || digit.base() > room) {
                return null;
            }
            digits.add(digit);
            room /= digit.base();
        }
        return new DenseGrouping(digits, scratch);
    }

    private @Nullable KeyDigit digit(int column, Selection rows, int maxBase) {
        Evaluator key = keys.get(column);
        Dictionary dictionary = key.evaluate(rows).dictionary;
        if (dictionary != null && dictionary.size() <= (dictionary.isComputed() ? maxDenseGroups : maxBase)) {
            DictionaryDigit known = dictionaries[column];
            if (known == null || !known.isFor(dictionary)) {
                dictionaries[column] = new DictionaryDigit(memory, key, dictionary, text[column]);
            }
            return dictionaries[column];
        }
        RangeDigit range = text[column] ? null : RangeDigit.covering(key, rows, ranges[column], maxBase);
        ranges[column] = range == null ? ranges[column] : range;
        return range;
    }
}
