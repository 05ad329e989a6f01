package dev.sluice.scan.parquet;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ChunkInput;
import dev.sluice.scan.format.PreloadedRange;
import dev.sluice.scan.format.Unit;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

final class RowGroupUnit implements Unit {
    private final ByteSource source;
    private final RowGroup rowGroup;
    /** Empty where the file lacks the column. */
    private final List<Optional<ParquetColumn>> columns;

    private final long anchor;
    private long start = Long.MAX_VALUE;
    private long end;

    RowGroupUnit(ByteSource source, RowGroup rowGroup, List<Optional<ParquetColumn>> columns, UnitAnchor rule) {
        this.source = source;
        this.rowGroup = rowGroup;
        this.columns = columns;
        long chunkBytes = 0;
        for (ColumnChunk chunk : rowGroup.getColumns()) {
            if (!chunk.isSetMeta_data() || chunk.isSetFile_path()) {
                throw new HandBackException(Reason.UNSUPPORTED_FORMAT, "a column chunk is not in this file");
            }
            long chunkStart = chunkStart(chunk.getMeta_data());
            long size = chunk.getMeta_data().getTotal_compressed_size();
            if (chunkStart < 0 || size < 0 || size > source.length() - chunkStart) {
                throw HandBackException.corrupt("a column chunk lies outside the file");
            }
            start = Math.min(start, chunkStart);
            end = Math.max(end, chunkStart + size);
            chunkBytes += size;
        }
        ColumnMetaData first = rowGroup.getColumns().get(0).getMeta_data();
        anchor = switch (rule) {
            case MIDPOINT ->
                midpoint(
                        first,
                        rowGroup.isSetTotal_compressed_size() ? rowGroup.getTotal_compressed_size() : chunkBytes);
            case FIRST_DATA_PAGE -> first.getData_page_offset();
            default -> chunkStart(first);
        };
    }

    /** Some writers put 0 for the offset of a dictionary page that they do not have. */
    static long chunkStart(ColumnMetaData chunk) {
        long dictionary = chunk.getDictionary_page_offset();
        return dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
    }

    /** As parquet-java has it, which for this one purpose believes such a 0. */
    private static long midpoint(ColumnMetaData first, long size) {
        long offset = first.getData_page_offset();
        return (first.isSetDictionary_page_offset() ? Math.min(offset, first.getDictionary_page_offset()) : offset)
                + size / 2;
    }

    @Override
    public long anchor() {
        return anchor;
    }

    @Override
    public long start() {
        return start;
    }

    @Override
    public long end() {
        return end;
    }

    @Override
    public long rowCount() {
        return rowGroup.getNum_rows();
    }

    @Override
    public List<UnitColumn> columns(MemoryAccount memory) {
        long first = end;
        long last = start;
        for (Optional<ParquetColumn> column : columns) {
            if (column.isPresent()) {
                ColumnMetaData chunk = column.get().chunkIn(rowGroup).getMeta_data();
                first = Math.min(first, chunkStart(chunk));
                last = Math.max(last, chunkStart(chunk) + chunk.getTotal_compressed_size());
            }
        }
        ByteSource chunks = columns.size() > 1 ? PreloadedRange.ifSmall(source, memory, first, last) : source;
        int window = ChunkInput.windowSize(memory, columns.size());
        return columns.stream()
                .map(column -> column.map(stored -> stored.open(rowGroup, source, chunks, window, memory))
                        .orElse(UnitColumn.MISSING))
                .toList();
    }
}
