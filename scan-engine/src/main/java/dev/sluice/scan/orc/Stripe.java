package dev.sluice.scan.orc;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ChunkInput;
import dev.sluice.scan.format.PreloadedRange;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.BloomFilterIndex;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.RowIndexEntry;
import org.apache.orc.OrcProto.Stream;
import org.apache.orc.OrcProto.StripeFooter;
import org.apache.orc.OrcProto.StripeInformation;
import org.apache.orc.protobuf.Parser;
import org.jspecify.annotations.Nullable;

/** An open stripe: where the streams of the wanted columns lie, how they are encoded, and their indexes. */
final class Stripe {
    /**
     * What all stripes of a file share.
     *
     * @param rowsPerGroup not positive if there are no row indexes
     */
    record Layout(ByteSource source, Compression compression, int rowsPerGroup) {}

    private record Name(int column, Stream.Kind kind) {}

    private record Extent(long start, long size) {}

    private static final Set<Stream.Kind> DATA_KINDS = Set.of(
            Stream.Kind.PRESENT,
            Stream.Kind.DATA,
            Stream.Kind.LENGTH,
            Stream.Kind.DICTIONARY_DATA,
            Stream.Kind.SECONDARY);

    private final Layout layout;
    private final StripeInformation information;
    private final MemoryAccount memory;
    private final StripeFooter footer;
    private final Map<Name, Extent> streams = new HashMap<>();
    private final Map<Integer, List<RowIndexEntry>> rowGroups = new HashMap<>();
    private final ByteSource data;
    private final int windowSize;

    Stripe(Layout layout, StripeInformation information, Set<Integer> columns, MemoryAccount memory) {
        this.layout = layout;
        this.information = information;
        this.memory = memory;
        long footerStart = information.getOffset() + information.getIndexLength() + information.getDataLength();
        footer = read(StripeFooter.parser(), new Extent(footerStart, information.getFooterLength()));
        long position = information.getOffset();
        long dataStart = footerStart;
        long dataEnd = position;
        int dataStreams = 0;
        for (Stream stream : footer.getStreamsList()) {
            long size = stream.getLength();
            if (size < 0 || size > footerStart - position) {
                throw HandBackException.corrupt("a stream lies outside its stripe");
            }
            if (stream.hasKind() && size > 0 && columns.contains(stream.getColumn())) {
                streams.put(new Name(stream.getColumn(), stream.getKind()), new Extent(position, size));
                if (DATA_KINDS.contains(stream.getKind())) {
                    dataStart = Math.min(dataStart, position);
                    dataEnd = position + size;
                    dataStreams++;
                }
            }
            position += size;
        }
        data = dataStreams > 1 ? PreloadedRange.ifSmall(layout.source(), memory, dataStart, dataEnd) : layout.source();
        windowSize = ChunkInput.windowSize(memory, dataStreams);
    }

    long rowCount() {
        return information.getNumberOfRows();
    }

    int rowsPerGroup() {
        return layout.rowsPerGroup();
    }

    /** Empty if the writer did not say. */
    String writerZone() {
        return footer.getWriterTimezone();
    }

    ColumnEncoding encoding(int column) {
        if (column >= footer.getColumnsCount()) {
            throw HandBackException.corrupt("a stripe has fewer columns than its file");
        }
        return footer.getColumns(column);
    }

    /** Writers leave empty streams out. */
    long size(int column, Stream.Kind kind) {
        return extent(column, kind).size();
    }

    long dataBytes(int column) {
        return DATA_KINDS.stream().mapToLong(kind -> size(column, kind)).sum();
    }

    StreamInput open(int column, Stream.Kind kind) {
        Extent extent = extent(column, kind);
        ChunkInput stored = new ChunkInput(data, memory, extent.start(), extent.size(), windowSize);
        return new StreamInput(stored, layout.compression(), memory);
    }

    /** An entry for each row group, or none. */
    List<RowIndexEntry> rowGroups(int column) {
        return rowGroups.computeIfAbsent(column, absent -> {
            OrcProto.RowIndex index = readIndex(OrcProto.RowIndex.parser(), column, Stream.Kind.ROW_INDEX);
            return index == null ? List.of() : ifOnePerGroup(index.getEntryList());
        });
    }

    /** A filter for each row group, or none. Filters that are larger than all the stripe's data cannot pay. */
    List<OrcProto.BloomFilter> bloomFilters(int column) {
        Stream.Kind kind = Stream.Kind.BLOOM_FILTER_UTF8;
        BloomFilterIndex index = size(column, kind) > information.getDataLength()
                ? null
                : readIndex(BloomFilterIndex.parser(), column, kind);
        return index == null ? List.of() : ifOnePerGroup(index.getBloomFilterList());
    }

    private <T> List<T> ifOnePerGroup(List<T> entries) {
        return entries.size() == (rowCount() - 1) / rowsPerGroup() + 1 ? entries : List.of();
    }

    /** An index that is out of reach or unreadable is done without. */
    private <T> @Nullable T readIndex(Parser<T> parser, int column, Stream.Kind kind) {
        try {
            return rowsPerGroup() > 0 ? read(parser, extent(column, kind)) : null;
        } catch (HandBackException e) {
            return null;
        }
    }

    private <T> T read(Parser<T> parser, Extent extent) {
        return layout.compression().read(parser, layout.source(), extent.start(), extent.size(), memory);
    }

    private Extent extent(int column, Stream.Kind kind) {
        return streams.getOrDefault(new Name(column, kind), new Extent(0, 0));
    }
}
