package dev.sluice.scan.parquet;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.ColumnStatistics.Bounds;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.parquet.Schema.Leaf;
import dev.sluice.scan.vector.Words;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** A fragment's column as one file has it: where its chunks are, and what their statistics can be trusted to say. */
final class ParquetColumn {
    private final Type type;
    private final @Nullable Leaf leaf;
    private final Writer writer;
    private final @Nullable ValueRange trustedRange;
    private final boolean ignoreStatistics;

    ParquetColumn(Type type, @Nullable Leaf leaf, Writer writer, boolean prolepticDates, boolean ignoreStatistics) {
        this.type = type;
        this.leaf = leaf;
        this.writer = writer;
        this.ignoreStatistics = ignoreStatistics;
        trustedRange = ValueRange.ofStored(type, prolepticDates);
    }

    @Nullable
    ColumnMetaData chunkIn(RowGroup rowGroup) {
        return leaf == null ? null : rowGroup.getColumns().get(leaf.index()).getMeta_data();
    }

    UnitColumn open(RowGroup rowGroup, ByteSource source, int window, MemoryAccount memory) {
        ColumnMetaData chunk = chunkIn(rowGroup);
        if (leaf == null || chunk == null) {
            return UnitColumn.MISSING;
        }
        if (chunk.getNum_values() != rowGroup.getNum_rows()
                || chunk.getType() != leaf.element().getType()
                || !chunk.getPath_in_schema().equals(List.of(leaf.element().getName()))) {
            throw HandBackException.corrupt("a column chunk does not match its row group");
        }
        long size = chunk.getTotal_compressed_size();
        ChunkInput input = new ChunkInput(source, memory, RowGroupUnit.chunkStart(chunk), size, window);
        ChunkReader reader = new ChunkReader(
                new Pages(input, chunk.getCodec(), leaf, Types.isText(type), memory), Types.isText(type), memory);
        return new UnitColumn(reader, size, statistics(leaf, chunk), trustedRange);
    }

    private ColumnStatistics statistics(Leaf column, ColumnMetaData chunk) {
        if (ignoreStatistics || !chunk.isSetStatistics()) {
            return ColumnStatistics.UNKNOWN;
        }
        Statistics stored = chunk.getStatistics();
        boolean counted = writer.isTrusted() && stored.isSetNull_count();
        Bounds bounds = null;
        if (stored.isSetMin_value() && stored.isSetMax_value() && writer.declaresTypeOrder(column.index())) {
            bounds = bounds(chunk, stored.getMin_value(), stored.getMax_value(), writer.isTrusted());
        } else if (stored.isSetMin() && stored.isSetMax()) {
            // The older fields order bytes as signed.
            bounds = bounds(chunk, stored.getMin(), stored.getMax(), false);
        }
        return new ColumnStatistics(
                !counted || stored.getNull_count() != 0,
                !counted || stored.getNull_count() != chunk.getNum_values(),
                bounds);
    }

    private @Nullable Bounds bounds(ColumnMetaData chunk, byte[] minBytes, byte[] maxBytes, boolean bytesOrdered) {
        Value min = bound(chunk, minBytes, bytesOrdered);
        Value max = bound(chunk, maxBytes, bytesOrdered);
        return min != null && max != null && Bounds.compare(min, max) <= 0 ? new Bounds(min, max) : null;
    }

    private @Nullable Value bound(ColumnMetaData chunk, byte[] bytes, boolean bytesOrdered) {
        return switch (chunk.getType()) {
            case INT32 -> bytes.length == Integer.BYTES ? number(Words.getInt(bytes, 0)) : null;
            case INT64 -> bytes.length == Long.BYTES ? number(Words.getLong(bytes, 0)) : null;
            case BYTE_ARRAY -> bytesOrdered && Types.isText(type) ? Values.ofText(bytes) : null;
            case FIXED_LEN_BYTE_ARRAY ->
                bytesOrdered && leaf != null && bytes.length == leaf.element().getType_length()
                        ? number(PlainDecimals.unscaled(bytes, 0, bytes.length))
                        : null;
            default -> null;
        };
    }

    /** A bound that the engine might read as another value bounds nothing. */
    private @Nullable Value number(long value) {
        return trustedRange == null || trustedRange.contains(value) ? Values.ofInteger(value) : null;
    }
}
