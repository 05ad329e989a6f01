package dev.sluice.spark.read;

import dev.sluice.client.scan.PushedScan;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.batch.BatchColumn;
import dev.sluice.protocol.batch.BatchReader;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A movable view of one row of a batch, for a projection to read with the typed getters. Its base class is a concrete
 * one because {@code InternalRow} gains abstract methods with most Spark versions.
 */
final class BatchRow extends GenericInternalRow {
    private static final long serialVersionUID = 1;

    private final transient BatchReader reader;
    private final transient BatchColumn[] columns;
    private int row;

    BatchRow(PushedScan scan) {
        super(Fragments.outputTypes(scan.fragment()).size());
        reader = scan.newBatchReader();
        columns = new BatchColumn[numFields()];
        Arrays.setAll(columns, reader::column);
    }

    /** Returns the number of rows. */
    int load(ByteBuffer batch) {
        return reader.read(batch);
    }

    void moveTo(int newRow) {
        row = newRow;
    }

    @Override
    public boolean isNullAt(int ordinal) {
        return columns[ordinal].isNull(row);
    }

    @Override
    public boolean getBoolean(int ordinal) {
        return getLong(ordinal) != 0;
    }

    @Override
    public byte getByte(int ordinal) {
        return (byte) getLong(ordinal);
    }

    @Override
    public short getShort(int ordinal) {
        return (short) getLong(ordinal);
    }

    @Override
    public int getInt(int ordinal) {
        return (int) getLong(ordinal);
    }

    @Override
    public long getLong(int ordinal) {
        return columns[ordinal].getLong(row);
    }

    @Override
    public float getFloat(int ordinal) {
        return (float) getDouble(ordinal);
    }

    @Override
    public double getDouble(int ordinal) {
        return columns[ordinal].getDouble(row);
    }

    @Override
    public Decimal getDecimal(int ordinal, int precision, int scale) {
        BatchColumn column = columns[ordinal];
        return column.fitsLong(row)
                ? Decimal.createUnsafe(column.getLong(row), precision, scale)
                : Decimal.apply(new BigDecimal(column.getBigInteger(row), scale), precision, scale);
    }

    @Override
    public byte[] getBinary(int ordinal) {
        BatchColumn column = columns[ordinal];
        int start = column.textStart(row);
        return Arrays.copyOfRange(column.textBytes(), start, start + column.textLength(row));
    }

    @Override
    public UTF8String getUTF8String(int ordinal) {
        BatchColumn column = columns[ordinal];
        return UTF8String.fromBytes(column.textBytes(), column.textStart(row), column.textLength(row));
    }
}
