package dev.sluice.scan.parquet;

import dev.sluice.scan.memory.MemoryAccount;
import java.util.Arrays;

/** Which rows of the open page have a value, as a bit each, and where among the values that is. */
final class Presence {
    private final MemoryAccount memory;
    private long[] bits = new long[0];

    /** For each word, the number of values before it. */
    private int[] valuesBefore = new int[0];

    Presence(MemoryAccount memory) {
        this.memory = memory;
    }

    /** @param valueLevel the level of a row that has a value */
    void load(HybridDecoder levels, int valueLevel, int rowCount) {
        int words = rowCount / Long.SIZE + 2;
        bits = memory.grow(bits, words);
        valuesBefore = memory.grow(valuesBefore, words);
        Arrays.fill(bits, 0, words, 0);
        levels.markEqual(valueLevel, rowCount, bits);
        int values = 0;
        for (int word = 0; word < words; word++) {
            valuesBefore[word] = values;
            values += Long.bitCount(bits[word]);
        }
    }

    /**
     * Marks the null rows among entries {@code from} up to {@code to}, lists the others as targets beside their values'
     * indexes, and returns how many those are.
     *
     * @param shift added to a position in the batch, gives the row in the page
     */
    int locate(int[] rows, int from, int to, int shift, boolean[] nulls, int[] indexes, int[] targets) {
        if (rows[to - 1] - rows[from] == to - 1 - from) {
            return locateAll(rows[from] + shift, rows[to - 1] + 1 + shift, shift, nulls, indexes, targets);
        }
        int count = 0;
        for (int i = from; i < to; i++) {
            int row = rows[i] + shift;
            int present = (int) (bits[row >>> 6] >>> row) & 1;
            nulls[rows[i]] = present == 0;
            indexes[count] = indexOf(row);
            targets[count] = rows[i];
            count += present;
        }
        return count;
    }

    private int locateAll(int first, int end, int shift, boolean[] nulls, int[] indexes, int[] targets) {
        Arrays.fill(nulls, first - shift, end - shift, true);
        int firstIndex = indexOf(first);
        int count = 0;
        for (int word = first >>> 6; word <= (end - 1) >>> 6; word++) {
            long present = bits[word];
            present &= word == first >>> 6 ? -1L << first : -1;
            present &= word == end >>> 6 ? (1L << end) - 1 : -1;
            for (int base = word * Long.SIZE - shift; present != 0; present &= present - 1) {
                int position = base + Long.numberOfTrailingZeros(present);
                nulls[position] = false;
                indexes[count] = firstIndex + count;
                targets[count++] = position;
            }
        }
        return count;
    }

    private int indexOf(int row) {
        return valuesBefore[row >>> 6] + Long.bitCount(bits[row >>> 6] & ((1L << row) - 1));
    }
}
