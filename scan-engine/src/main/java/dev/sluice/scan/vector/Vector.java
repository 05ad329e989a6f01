package dev.sluice.scan.vector;

import dev.sluice.scan.memory.MemoryAccount;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values of one type, indexed by position in the batch. Only the positions of the selection that it was made for mean
 * anything, and the value at a null position means nothing.
 *
 * <p>Every type takes one {@code long} per value: a whole number, the bits of a double, or a {@link Text} span. A vector
 * is either flat or, when {@link #dictionary} is set, encoded: it then has only {@link #ids}. The fields are open
 * because kernels copy them into locals and loop over them.
 */
public final class Vector {
    private final MemoryAccount memory;

    public long[] values;

    /** Read only if {@link #hasNulls}, and only in a flat vector. */
    public boolean[] nulls;

    /** False promises that no row is null; true promises nothing. */
    public boolean hasNulls;

    /** No whole number in the vector is further from zero, so kernels can tell that they cannot overflow. */
    public long magnitude = Long.MAX_VALUE;

    /** What the text spans refer to. It may be borrowed from another vector. */
    public byte[] bytes = MemoryAccount.NO_BYTES;

    public @Nullable Dictionary dictionary;
    public int[] ids = new int[0];

    private int usedBytes;

    /** A vector for a batch. */
    public Vector(MemoryAccount memory) {
        this(memory, Selection.BATCH_ROWS);
    }

    public Vector(MemoryAccount memory, int capacity) {
        this.memory = memory;
        values = memory.longs(capacity);
        nulls = memory.booleans(capacity);
    }

    /** Raises the magnitude to cover the numbers for which {@code value ^ value >> 63} was or-ed into the bits. */
    public void widenMagnitude(long bits) {
        magnitude = Math.max(magnitude, bits == Long.MAX_VALUE ? bits : bits + 1);
    }

    public void ensureCapacity(int capacity) {
        values = memory.grow(values, capacity);
        nulls = memory.grow(nulls, capacity);
    }

    public boolean isNull(int row) {
        return hasNulls && nulls[row];
    }

    /** Makes the vector flat and free of nulls and text, ready to be filled. */
    public void clear() {
        dictionary = null;
        hasNulls = false;
        magnitude = 0;
        usedBytes = 0;
    }

    /** Lets rows be marked null. Rows filled before stay as they are. */
    public void allowNulls() {
        if (!hasNulls) {
            Arrays.fill(nulls, false);
            hasNulls = true;
        }
    }

    /** Copies bytes to the end of this vector's own, and returns where they start. Never on borrowed bytes. */
    public int appendBytes(byte[] source, int offset, int length) {
        bytes = memory.buffer(bytes, (long) usedBytes + length, usedBytes);
        System.arraycopy(source, offset, bytes, usedBytes, length);
        usedBytes += length;
        return usedBytes - length;
    }

    /** Copies a text value into this vector's own bytes, and returns its span there. */
    public long appendText(byte[] source, long span) {
        return Text.span(appendBytes(source, Text.start(span), Text.length(span)), Text.length(span));
    }

    public int usedBytes() {
        return usedBytes;
    }

    /** Makes this an encoded vector over ids that it borrows. */
    public void encode(Dictionary entries, int[] entryIds, boolean usesNullId) {
        dictionary = entries;
        ids = entryIds;
        hasNulls = usesNullId || entries.hasNullValues();
        magnitude = entries.entries().magnitude;
    }

    /** Makes this a flat vector with the values of an encoded one, borrowing the dictionary's bytes. */
    public void flatten(Vector encoded, Dictionary source, Selection selection) {
        int[] rows = selection.rows();
        int count = selection.count();
        int[] entryIds = encoded.ids;
        long[] entryValues = source.entries().values;
        long[] target = values;
        if (count == selection.end()) {
            for (int row = 0; row < count; row++) {
                target[row] = entryValues[entryIds[row]];
            }
        } else {
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                target[row] = entryValues[entryIds[row]];
            }
        }
        hasNulls = encoded.hasNulls;
        if (hasNulls) {
            boolean[] entryNulls = source.entries().nulls;
            for (int i = 0; i < count; i++) {
                nulls[rows[i]] = entryNulls[entryIds[rows[i]]];
            }
        }
        magnitude = encoded.magnitude;
        bytes = source.entries().bytes;
    }
}
