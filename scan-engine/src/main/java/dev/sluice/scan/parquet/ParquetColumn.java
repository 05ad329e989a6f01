package dev.sluice.scan.parquet;

import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.ReaderZone;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.calendar.Calendar;
import dev.sluice.scan.calendar.Reading;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ChunkInput;
import dev.sluice.scan.format.ColumnIndex;
import dev.sluice.scan.format.ColumnReader;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.ColumnStatistics.Bounds;
import dev.sluice.scan.format.ColumnStatistics.Exact;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.parquet.Schema.Leaf;
import dev.sluice.scan.vector.Words;
import java.math.BigInteger;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** A fragment's column as one file has it: where its chunks are, and what their statistics can be trusted to say. */
final class ParquetColumn {
    private final Leaf leaf;
    private final Storage storage;
    private final Writer writer;
    private final Reading reading;
    private final boolean ignoreStatistics;

    ParquetColumn(Type type, Leaf leaf, Writer writer, ReadOptions options) {
        this.leaf = leaf;
        this.writer = writer;
        storage = Storage.of(leaf.element(), type, writer, options);
        ignoreStatistics = options.getIgnoreStatistics();
        reading = reading(type, options);
    }

    private Reading reading(Type type, ReadOptions options) {
        ReaderZone reader = options.getReaderZone();
        if (Storage.needsClock(leaf.element(), type)) {
            return Reading.onClockOf(
                    storage == Storage.EXACT_INT96 ? writer.clockZoneOr(reader.getId()) : reader.getId(), reader);
        }
        return Reading.of(type, calendar(type, options), writer.zoneOr(reader.getId()), options);
    }

    /** Timestamps without a zone are younger than the change of calendar, so no footer speaks of them. */
    private Calendar calendar(Type type, ReadOptions options) {
        boolean int96 = storage == Storage.INT96 || storage == Storage.WRAPPING_INT96;
        Calendar stated = type.getKind() == TypeKind.LOCAL_TIMESTAMP ? Calendar.PROLEPTIC : writer.calendar(int96);
        return stated.under(int96 ? options.getEarlyInt96() : options.getEarlyDates());
    }

    ColumnChunk chunkIn(RowGroup rowGroup) {
        return rowGroup.getColumns().get(leaf.index());
    }

    /** The data source need cover only the chunk; indexes are read from the file. */
    UnitColumn open(RowGroup rowGroup, ByteSource file, ByteSource data, int window, MemoryAccount memory) {
        ColumnMetaData chunk = chunkIn(rowGroup).getMeta_data();
        if (chunk.getNum_values() != rowGroup.getNum_rows()
                || chunk.getType() != leaf.element().getType()
                || !chunk.getPath_in_schema().equals(leaf.path())) {
            throw HandBackException.corrupt("a column chunk does not match its row group");
        }
        long size = chunk.getTotal_compressed_size();
        ChunkIndex index =
                writer.isTrusted() && !ignoreStatistics ? new ChunkIndex(file, chunkIn(rowGroup), this, memory) : null;
        Pages pages = new Pages(
                new ChunkInput(data, memory, RowGroupUnit.chunkStart(chunk), size, window),
                chunk.getCodec(),
                leaf.definitionLevel(),
                new Encodings(leaf.element(), storage, index != null && Encodings.usesOnlyDictionary(chunk), memory),
                index,
                memory);
        ColumnReader reader = reading.over(new ChunkReader(pages, storage == Storage.BYTES, memory));
        return new UnitColumn(
                reader, size, statistics(chunk), reading.served(), index == null ? ColumnIndex.NONE : index);
    }

    Storage storage() {
        return storage;
    }

    private ColumnStatistics statistics(ColumnMetaData chunk) {
        if (ignoreStatistics || !chunk.isSetStatistics()) {
            return ColumnStatistics.UNKNOWN;
        }
        Statistics stored = chunk.getStatistics();
        Bounds bounds = null;
        if (stored.isSetMin_value() && stored.isSetMax_value()) {
            bounds = typeOrderBounds(stored.getMin_value(), stored.getMax_value());
        } else if (stored.isSetMin() && stored.isSetMax()) {
            // The older fields order bytes as signed.
            bounds = bounds(stored.getMin(), stored.getMax(), false);
        }
        long nulls = stored.getNull_count();
        if (!writer.isTrusted() || !stored.isSetNull_count() || nulls < 0 || nulls > chunk.getNum_values()) {
            return new ColumnStatistics(true, true, bounds);
        }
        // Only byte arrays are ever truncated.
        Exact exact =
                new Exact(chunk.getNum_values() - nulls, storage == Storage.INTEGER || storage == Storage.MILLISECONDS);
        return new ColumnStatistics(nulls > 0, exact.valueCount() > 0, bounds, exact);
    }

    @Nullable
    Bounds typeOrderBounds(byte[] min, byte[] max) {
        return writer.declaresTypeOrder(leaf.index()) ? bounds(min, max, writer.isTrusted()) : null;
    }

    private @Nullable Bounds bounds(byte[] minBytes, byte[] maxBytes, boolean bytesOrdered) {
        Value min = bound(minBytes, bytesOrdered);
        Value max = bound(maxBytes, bytesOrdered);
        return min != null && max != null && Bounds.compare(min, max) <= 0 ? new Bounds(min, max) : null;
    }

    private @Nullable Value bound(byte[] bytes, boolean bytesOrdered) {
        boolean whole = bytes.length > 0 && bytes.length == Encodings.valueSize(leaf.element());
        return switch (storage) {
            case INTEGER ->
                whole ? number(bytes.length == Long.BYTES ? Words.getLong(bytes, 0) : Words.getInt(bytes, 0)) : null;
            case MILLISECONDS ->
                whole ? number(PlainConverted.toMicroseconds(Words.getLong(bytes, 0), 1_000, 0)) : null;
            case BYTES -> bytesOrdered ? Values.ofText(bytes) : null;
            case DECIMAL_BYTES ->
                bytesOrdered && whole && new BigInteger(bytes).bitLength() < Long.SIZE
                        ? number(new BigInteger(bytes).longValue())
                        : null;
            default -> null;
        };
    }

    /** A bound that the engine might read as another value bounds nothing. */
    private @Nullable Value number(long value) {
        return isTrusted(value) ? Values.ofInteger(value) : null;
    }

    boolean isTrusted(long value) {
        return reading.isAsStored(value);
    }
}
