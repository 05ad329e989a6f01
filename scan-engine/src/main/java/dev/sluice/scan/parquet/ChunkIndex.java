package dev.sluice.scan.parquet;

import dev.sluice.protocol.Value;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ColumnIndex;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.memory.MemoryAccount;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** A column chunk's page index and bloom filter. One that is out of reach or unreadable is done without. */
final class ChunkIndex implements ColumnIndex {
    /** Reading a smaller chunk costs no more than reading its index. */
    private static final int MIN_CHUNK_BYTES = 32 << 10;

    private static final int BLOOM_BLOCK_BYTES = 32;

    private final ByteSource file;
    private final ColumnChunk chunk;
    private final ColumnMetaData metadata;
    private final ParquetColumn column;
    private final MemoryAccount memory;

    private @Nullable List<PageLocation> locations;
    private @Nullable List<Zone> zones;

    private interface Parser<T> {
        @Nullable
        T parse(InputStream bytes) throws IOException;
    }

    ChunkIndex(ByteSource file, ColumnChunk chunk, ParquetColumn column, MemoryAccount memory) {
        this.file = file;
        this.chunk = chunk;
        this.column = column;
        this.memory = memory;
        metadata = chunk.getMeta_data();
    }

    /** The page that holds a row, or null if there is no offset index. */
    @Nullable
    PageLocation locate(long row) {
        int found = Collections.binarySearch(
                locations(), new PageLocation(0, 0, row), Comparator.comparingLong(PageLocation::getFirst_row_index));
        return locations().isEmpty() ? null : locations().get(found >= 0 ? found : -found - 2);
    }

    @Override
    public List<Zone> zones() {
        if (zones == null) {
            List<Zone> read = fetch(chunk.getColumn_index_offset(), chunk.getColumn_index_length(), this::parseZones);
            zones = read == null ? List.of() : read;
        }
        return zones;
    }

    @Override
    public boolean mayContainAny(List<Value> values, long firstRow, long endRow) {
        boolean wholeChunk = endRow - firstRow == metadata.getNum_values();
        boolean hashedAsRead = column.storage() == Storage.BYTES
                || (column.storage() == Storage.INTEGER
                        && values.stream().allMatch(value -> column.isTrusted(value.getInteger())));
        BloomFilter filter = wholeChunk && hashedAsRead
                ? fetch(
                        metadata.getBloom_filter_offset(),
                        metadata.getBloom_filter_length(),
                        ChunkIndex::parseBloomFilter)
                : null;
        return filter == null || values.stream().anyMatch(value -> filter.findHash(hash(filter, value)));
    }

    /** A literal beyond INT32 matches nothing, so it does no harm that its low half may pass. */
    private long hash(BloomFilter filter, Value value) {
        if (value.hasText()) {
            return filter.hash(Binary.fromConstantByteArray(value.getText().toByteArray()));
        }
        return metadata.getType() == Type.INT32
                ? filter.hash((int) value.getInteger())
                : filter.hash(value.getInteger());
    }

    private List<PageLocation> locations() {
        if (locations == null) {
            List<PageLocation> read =
                    fetch(chunk.getOffset_index_offset(), chunk.getOffset_index_length(), this::parseLocations);
            locations = read == null ? List.of() : read;
        }
        return locations;
    }

    private @Nullable List<PageLocation> parseLocations(InputStream bytes) throws IOException {
        List<PageLocation> pages = Util.readOffsetIndex(bytes).getPage_locations();
        long lastRow = -1;
        for (PageLocation page : pages) {
            long row = page.getFirst_row_index();
            if (row <= lastRow || row >= metadata.getNum_values() || (lastRow < 0 && row != 0)) {
                return null;
            }
            lastRow = row;
        }
        return pages;
    }

    private @Nullable List<Zone> parseZones(InputStream bytes) throws IOException {
        org.apache.parquet.format.ColumnIndex index = Util.readColumnIndex(bytes);
        List<PageLocation> pages = locations();
        int count = pages.size();
        if (index.getNull_pagesSize() != count
                || index.getMin_valuesSize() != count
                || index.getMax_valuesSize() != count) {
            return null;
        }
        List<Zone> parsed = new ArrayList<>();
        for (int page = 0; page < count; page++) {
            long first = pages.get(page).getFirst_row_index();
            long end = page + 1 < count ? pages.get(page + 1).getFirst_row_index() : metadata.getNum_values();
            long nulls =
                    index.getNull_countsSize() == count ? index.getNull_counts().get(page) : -1;
            // A writer without statistics for a column may mark its pages as null all the same.
            ColumnStatistics statistics = index.getNull_pages().get(page)
                    ? (nulls == end - first ? ColumnStatistics.ONLY_NULLS : ColumnStatistics.UNKNOWN)
                    : new ColumnStatistics(
                            nulls != 0,
                            true,
                            column.typeOrderBounds(
                                    array(index.getMin_values().get(page)),
                                    array(index.getMax_values().get(page))));
            parsed.add(new Zone(first, end, statistics));
        }
        return parsed;
    }

    private static @Nullable BloomFilter parseBloomFilter(InputStream bytes) throws IOException {
        BloomFilterHeader header = Util.readBloomFilterHeader(bytes);
        int size = header.getNumBytes();
        boolean standard = header.getAlgorithm().isSetBLOCK()
                && header.getHash().isSetXXHASH()
                && header.getCompression().isSetUNCOMPRESSED();
        return standard && size > 0 && size % BLOOM_BLOCK_BYTES == 0 && size == bytes.available()
                ? new BlockSplitBloomFilter(bytes.readNBytes(size))
                : null;
    }

    private static byte[] array(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    private <T> @Nullable T fetch(long offset, int length, Parser<T> parser) {
        long chunkBytes = metadata.getTotal_compressed_size();
        if (chunkBytes < MIN_CHUNK_BYTES
                || length <= 0
                || length > chunkBytes
                || offset <= 0
                || offset > file.length() - length) {
            return null;
        }
        try {
            byte[] bytes = memory.buffer(MemoryAccount.NO_BYTES, length, 0);
            file.read(offset, bytes, 0, length);
            return parser.parse(new Slice(bytes, 0, length));
        } catch (IOException | HandBackException e) {
            return null;
        }
    }
}
