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

    /** No whole number in the vector is further from zero, so kernels can tell that they cannot overflow. {@code Long.MAX_VALUE} promises nothing. */
    public long magnitude = Long.MAX_VALUE;

    /**
     * Set only if some decimal does not fit a {@code long}. A row's value is then {@code values + wraps * 2^64}, so the
     * wraps of all other rows are 0, and pairs of wraps and value are ordered as the numbers are.
     */
    public boolean wide;

    public long[] wraps = new long[0];

    /** What the text spans refer to. It may be borrowed from another vector. */
    public byte[] bytes = MemoryAccount.NO_BYTES;

    public @Nullable Dictionary dictionary;
    public int[] ids = new int[0];

    /** Lets {@link #holdBytes} borrow. Set by a reader whose source of bytes will outlast the batch. */
    public boolean borrows;

    private byte[] ownBytes = MemoryAccount.NO_BYTES;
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
        if (wide) {
            wraps = memory.grow(wraps, values.length);
        }
    }

    public boolean isNull(int row) {
        return hasNulls && nulls[row];
    }

    /** Makes the vector flat and free of nulls and text, ready to be filled. */
    public void clear() {
        dictionary = null;
        hasNulls = false;
        wide = false;
        magnitude = 0;
        usedBytes = 0;
        borrows = false;
    }

    /** Lets rows be marked null. Rows filled before stay as they are. */
    public void allowNulls() {
        if (!hasNulls) {
            Arrays.fill(nulls, false);
            hasNulls = true;
        }
    }

    public long wrapsAt(int row) {
        return wide ? wraps[row] : 0;
    }

    /** Stores a whole number of up to 128 bits. Rows filled before stay as they are. */
    public void setNumber(int row, long value, long valueWraps) {
        if (valueWraps != 0 && !wide) {
            wraps = memory.grow(wraps, values.length);
            Arrays.fill(wraps, 0);
            wide = true;
            magnitude = Long.MAX_VALUE;
        }
        if (wide) {
            wraps[row] = valueWraps;
        }
        values[row] = value;
        widenMagnitude(value ^ value >> 63);
    }

    /** Stores a 128-bit two's complement number. */
    public void setHalves(int row, long high, long low) {
        setNumber(row, low, high - (low >> 63));
    }

    /** Copies a row of a flat vector, null or not, into this one's own storage. */
    public void set(int row, Vector source, int sourceRow, boolean text) {
        boolean isNull = source.isNull(sourceRow);
        if (isNull) {
            allowNulls();
        } else if (text) {
            values[row] = appendText(source.bytes, source.values[sourceRow]);
        } else {
            setNumber(row, source.values[sourceRow], source.wrapsAt(sourceRow));
        }
        nulls[row] = isNull;
    }

    /** Makes bytes those that the spans can refer to, borrowed or copied, and returns where they then start. */
    public int holdBytes(byte[] source, int offset, int length) {
        // Kernels load a word even from empty text, so an array that was never filled will not do.
        if (!borrows || source.length == 0) {
            return appendBytes(source, offset, length);
        }
        bytes = source;
        return offset;
    }

    /** Copies bytes to the end of this vector's own, and returns where they start. This ends any borrowing. */
    public int appendBytes(byte[] source, int offset, int length) {
        ownBytes = memory.buffer(ownBytes, (long) usedBytes + length, usedBytes);
        bytes = ownBytes;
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
        wide = entries.entries().wide;
    }

    /**
     * Makes this a flat vector with, at each selected position, the entry that the ids name there. Text is borrowed.
     *
     * @param mayBeNull whether any of those entries may be null
     */
    public void gather(Vector entries, int[] entryIds, boolean mayBeNull, Selection selection) {
        int[] rows = selection.rows();
        int count = selection.count();
        long[] entryValues = entries.values;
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
        hasNulls = mayBeNull && entries.hasNulls;
        if (hasNulls) {
            boolean[] entryNulls = entries.nulls;
            for (int i = 0; i < count; i++) {
                nulls[rows[i]] = entryNulls[entryIds[rows[i]]];
            }
        }
        wide = entries.wide;
        if (wide) {
            wraps = memory.grow(wraps, values.length);
            for (int i = 0; i < count; i++) {
                wraps[rows[i]] = entries.wraps[entryIds[rows[i]]];
            }
        }
        magnitude = entries.magnitude;
        bytes = entries.bytes;
    }
}
