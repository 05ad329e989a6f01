package dev.sluice.scan.parquet;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Chooses the decoder for each page of a column chunk, and keeps the chunk's dictionary. */
final class Encodings {
    private final Type physical;
    /** Bytes per value, or 0 where that varies. */
    private final int size;

    private final Storage storage;
    private final boolean dictionaryCoversChunk;
    private final MemoryAccount memory;
    private final Transcoder transcoder;
    private @Nullable Dictionary dictionary;

    Encodings(SchemaElement element, Storage storage, boolean dictionaryCoversChunk, MemoryAccount memory) {
        this.storage = storage;
        this.dictionaryCoversChunk = dictionaryCoversChunk;
        this.memory = memory;
        physical = element.getType();
        transcoder = new Transcoder(memory);
        size = valueSize(element);
        if (physical == Type.BOOLEAN) {
            // Booleans are bit-packed like ids, and are read as ids of false and true.
            dictionary = new Dictionary(memory, 2);
            dictionary.entries().values[1] = 1;
            dictionary.entries().magnitude = 1;
        }
    }

    static int valueSize(SchemaElement element) {
        return switch (element.getType()) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
            default -> 0;
        };
    }

    /** Whether the footer's count of pages by encoding shows that the writer never gave up on its dictionary. */
    static boolean usesOnlyDictionary(ColumnMetaData chunk) {
        return chunk.getEncoding_statsSize() > 0
                && chunk.getEncoding_stats().stream()
                        .allMatch(pages -> pages.getPage_type() == PageType.DICTIONARY_PAGE
                                || pages.getEncoding() == Encoding.PLAIN_DICTIONARY
                                || pages.getEncoding() == Encoding.RLE_DICTIONARY);
    }

    void readDictionary(DictionaryPageHeader header, Slice page) {
        int count = header.getNum_values();
        if (dictionary != null || count < 0 || count > page.remaining()) {
            throw HandBackException.corrupt("a dictionary page is out of place or too short");
        }
        require(header.getEncoding() == Encoding.PLAIN || header.getEncoding() == Encoding.PLAIN_DICTIONARY);
        dictionary = new Dictionary(memory, count);
        dictionary.setCoversUnit(dictionaryCoversChunk);
        if (count > 0) {
            plain(page).read(0, count, dictionary.entries(), 0);
        }
    }

    /** @param rowCount the page's rows, which its values cannot outnumber */
    ValueDecoder decoder(Encoding encoding, Slice values, int rowCount) {
        if (physical == Type.BOOLEAN) {
            require(encoding == Encoding.PLAIN || encoding == Encoding.RLE);
            return ids(
                    encoding == Encoding.PLAIN
                            ? HybridDecoder.ofBits(values)
                            : new HybridDecoder(values.split(values.readInt()), 1));
        }
        return switch (encoding) {
            case PLAIN -> plain(values);
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> ids(new HybridDecoder(values, values.readByte()));
            case DELTA_BINARY_PACKED -> {
                require(physical == Type.INT32 || physical == Type.INT64);
                yield plain(transcoder.deltaBinaryPacked(values, rowCount, size));
            }
            case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY -> {
                require(isByteArray());
                yield plain(transcoder.deltaByteArrays(values, rowCount, encoding == Encoding.DELTA_BYTE_ARRAY, size));
            }
            case BYTE_STREAM_SPLIT -> {
                require(size > 0);
                yield plain(transcoder.byteStreamSplit(values, size));
            }
            default -> throw unsupported();
        };
    }

    private ValueDecoder ids(HybridDecoder ids) {
        if (dictionary == null) {
            throw HandBackException.corrupt("a page refers to a dictionary that the chunk lacks");
        }
        return new DictionaryIds(ids, dictionary);
    }

    private ValueDecoder plain(Slice values) {
        if (storage == Storage.INTEGER || storage == Storage.DOUBLE) {
            return new PlainNumbers(values, size);
        }
        return storage == Storage.BYTES && size == 0
                ? new PlainText(values)
                : new PlainConverted(values, storage, size);
    }

    private boolean isByteArray() {
        return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
    }

    static void require(boolean supported) {
        if (!supported) {
            throw unsupported();
        }
    }

    private static HandBackException unsupported() {
        return new HandBackException(Reason.UNSUPPORTED_ENCODING, "a page's encoding is not supported for its type");
    }
}
