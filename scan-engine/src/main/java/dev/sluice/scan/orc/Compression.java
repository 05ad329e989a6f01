package dev.sluice.scan.orc;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ChunkInput;
import dev.sluice.scan.format.Codec;
import dev.sluice.scan.memory.MemoryAccount;
import org.apache.orc.OrcProto.PostScript;
import org.apache.orc.protobuf.InvalidProtocolBufferException;
import org.apache.orc.protobuf.Parser;
import org.jspecify.annotations.Nullable;

/**
 * How all streams and messages of a file, except its postscript, are compressed.
 *
 * @param codec null if they are not, and then they have no chunk headers either
 * @param chunkSize the most that one chunk expands to
 */
record Compression(@Nullable Codec codec, int chunkSize) {
    private static final int DEFAULT_CHUNK_BYTES = 256 << 10;
    /** A chunk header has 23 bits for the length. */
    private static final int MAX_CHUNK_BYTES = 1 << 23;
    /** Streams without chunks are taken in pieces of this size. */
    private static final int PIECE_BYTES = 16 << 10;
    /** Roughly how much larger a message is as objects than as bytes. */
    private static final int MESSAGE_EXPANSION = 8;

    static Compression of(PostScript postScript) {
        // Protobuf reports an enum value that it does not know as the default, which here is NONE.
        if (postScript.getUnknownFields().hasField(PostScript.COMPRESSION_FIELD_NUMBER)) {
            throw unsupported();
        }
        Codec codec = switch (postScript.getCompression()) {
            case NONE -> null;
            case ZLIB -> Codec.DEFLATE;
            case SNAPPY -> Codec.SNAPPY;
            case LZO -> Codec.LZO_BLOCK;
            case LZ4 -> Codec.LZ4_BLOCK;
            case ZSTD -> Codec.ZSTD;
            default -> throw unsupported();
        };
        if (codec == null) {
            return new Compression(null, PIECE_BYTES);
        }
        long size = postScript.hasCompressionBlockSize() ? postScript.getCompressionBlockSize() : DEFAULT_CHUNK_BYTES;
        if (size <= 0 || size > MAX_CHUNK_BYTES) {
            throw HandBackException.corrupt("the chunk size is impossible");
        }
        return new Compression(codec, (int) size);
    }

    /** Fetches a message in one read, and parses it. */
    <T> T read(Parser<T> parser, ByteSource source, long start, long size, MemoryAccount memory) {
        StreamInput input =
                new StreamInput(new ChunkInput(source, memory, start, size, Integer.MAX_VALUE), this, memory);
        input.loadAll();
        memory.reserve((long) input.end * MESSAGE_EXPANSION);
        return parse(parser, input.bytes, 0, input.end);
    }

    static <T> T parse(Parser<T> parser, byte[] bytes, int offset, int length) {
        try {
            return parser.parseFrom(bytes, offset, length);
        } catch (InvalidProtocolBufferException e) {
            throw HandBackException.corrupt("metadata cannot be parsed");
        }
    }

    private static HandBackException unsupported() {
        return new HandBackException(Reason.UNSUPPORTED_CODEC, "the file's codec is not supported");
    }
}
