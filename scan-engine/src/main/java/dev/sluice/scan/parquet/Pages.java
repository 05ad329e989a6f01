package dev.sluice.scan.parquet;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ChunkInput;
import dev.sluice.scan.format.Codec;
import dev.sluice.scan.memory.MemoryAccount;
import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.InvalidParquetMetadataException;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Walks the pages of a column chunk. A page that holds no wanted row is not decompressed. */
final class Pages {
    private final ChunkInput input;
    private final CompressionCodec compression;
    private final int definitionLevel;
    private final @Nullable ChunkIndex index;
    private final Encodings encodings;
    private final MemoryAccount memory;

    private final Presence presence;
    private byte[] expanded = MemoryAccount.NO_BYTES;
    private long nextRow;

    Pages(
            ChunkInput input,
            CompressionCodec compression,
            int definitionLevel,
            Encodings encodings,
            @Nullable ChunkIndex index,
            MemoryAccount memory) {
        this.input = input;
        this.compression = compression;
        this.definitionLevel = definitionLevel;
        this.encodings = encodings;
        this.index = index;
        this.memory = memory;
        presence = new Presence(memory);
    }

    /** Opens the page that holds a row, which must lie past the last page opened. That page is then no longer valid. */
    Page openAt(long row) {
        while (true) {
            PageHeader header = readHeader();
            if (header.getType() == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header()) {
                encodings.readDictionary(
                        header.getDictionary_page_header(), expand(stored(header), header.getUncompressed_page_size()));
                continue;
            }
            long firstRow = nextRow;
            nextRow += rowCount(header);
            if (row < nextRow) {
                return header.getType() == PageType.DATA_PAGE ? openV1(header, firstRow) : openV2(header, firstRow);
            }
            input.pass(header.getCompressed_page_size());
            jumpToward(row);
        }
    }

    /** Walking on from header to header would fetch the pages between, which the offset index avoids. */
    private void jumpToward(long row) {
        PageLocation location = index == null || input.isBuffered() ? null : index.locate(row);
        if (location != null && location.getFirst_row_index() > nextRow) {
            input.pass(location.getOffset() - input.position());
            nextRow = location.getFirst_row_index();
        }
    }

    private PageHeader readHeader() {
        try {
            return Util.readPageHeader(input);
        } catch (IOException | InvalidParquetMetadataException e) {
            throw HandBackException.corrupt("a page header cannot be parsed");
        }
    }

    private static int rowCount(PageHeader header) {
        int rows = -1;
        if (header.getType() == PageType.DATA_PAGE && header.isSetData_page_header()) {
            rows = header.getData_page_header().getNum_values();
        } else if (header.getType() == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2()) {
            rows = header.getData_page_header_v2().getNum_values();
        } else if (header.getType() == PageType.INDEX_PAGE) {
            rows = 0;
        }
        if (rows < 0) {
            throw HandBackException.corrupt("a page header is incomplete");
        }
        return rows;
    }

    /** Levels and values are compressed together, and the levels start with their length. */
    private Page openV1(PageHeader header, long firstRow) {
        DataPageHeader data = header.getData_page_header();
        Slice page = expand(stored(header), header.getUncompressed_page_size());
        Slice levels = null;
        if (definitionLevel > 0) {
            Encodings.require(data.getDefinition_level_encoding() == Encoding.RLE);
            levels = page.split(page.readInt());
        }
        return page(firstRow, data.getNum_values(), levels, data.getEncoding(), page);
    }

    /** Levels come first and are never compressed. */
    private Page openV2(PageHeader header, long firstRow) {
        DataPageHeaderV2 data = header.getData_page_header_v2();
        Slice page = stored(header);
        page.take(data.getRepetition_levels_byte_length());
        Slice levels = page.split(data.getDefinition_levels_byte_length());
        int levelBytes = header.getCompressed_page_size() - page.remaining();
        Slice values = data.isIs_compressed() ? expand(page, header.getUncompressed_page_size() - levelBytes) : page;
        return page(firstRow, data.getNum_values(), definitionLevel > 0 ? levels : null, data.getEncoding(), values);
    }

    private Page page(long firstRow, int rowCount, @Nullable Slice levels, Encoding encoding, Slice values) {
        HybridDecoder definitions = levels == null
                ? null
                : new HybridDecoder(levels, Integer.SIZE - Integer.numberOfLeadingZeros(definitionLevel));
        boolean hasNulls = definitions != null && !definitions.startsWithRun(definitionLevel, rowCount);
        if (definitions != null && hasNulls) {
            presence.load(definitions, definitionLevel, rowCount);
        }
        // Writers differ in what they store for no values, so that is looked at only when a value is needed.
        ValueDecoder decoder = values.remaining() == 0
                ? new PlainNumbers(values, Long.BYTES)
                : encodings.decoder(encoding, values, rowCount);
        return new Page(firstRow, rowCount, hasNulls ? presence : null, decoder);
    }

    private Slice stored(PageHeader header) {
        int start = input.take(header.getCompressed_page_size());
        return new Slice(input.window(), start, header.getCompressed_page_size());
    }

    private Slice expand(Slice stored, int size) {
        if (size < 0) {
            throw HandBackException.corrupt("a page's size is negative");
        }
        if (compression == CompressionCodec.UNCOMPRESSED) {
            return stored;
        }
        expanded = memory.buffer(expanded, size, 0);
        if (compression == CompressionCodec.LZ4) {
            HadoopLz4.decompress(stored, expanded, size);
        } else if (size > 0) {
            codec().decompress(stored.bytes, stored.position, stored.remaining(), expanded, size);
        }
        return new Slice(expanded, 0, size);
    }

    private Codec codec() {
        return switch (compression) {
            case SNAPPY -> Codec.SNAPPY;
            case ZSTD -> Codec.ZSTD;
            case GZIP -> Codec.GZIP;
            case LZ4_RAW -> Codec.LZ4_BLOCK;
            default -> throw new HandBackException(Reason.UNSUPPORTED_CODEC, compression + " is not supported");
        };
    }
}
