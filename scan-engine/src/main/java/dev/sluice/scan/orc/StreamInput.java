package dev.sluice.scan.orc;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ChunkInput;
import dev.sluice.scan.format.Codec;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Words;

/**
 * The bytes of a stream, decompressed a chunk at a time. Those from {@link #position} up to {@link #end} are loaded.
 * The array is a pooled buffer: whole words may be loaded past the end, but what lies there may be another request's,
 * so no bit of it may reach a value.
 */
final class StreamInput {
    /** In a word of varint bytes, the bits that say that another byte follows. */
    static final long CONTINUATION_BITS = 0x8080808080808080L;

    private static final int HEADER_BYTES = 3;

    byte[] bytes = MemoryAccount.NO_BYTES;
    int position;
    int end;

    private final ChunkInput stored;
    private final Compression compression;
    private final MemoryAccount memory;
    private final long streamStart;
    private final long streamSize;

    /** The chunk that was loaded last: its offset in the stored stream, or -1, and where it starts in the array. */
    private long chunkOffset = -1;

    private int chunkStart;

    StreamInput(ChunkInput stored, Compression compression, MemoryAccount memory) {
        this.stored = stored;
        this.compression = compression;
        this.memory = memory;
        streamStart = stored.position();
        streamSize = stored.remaining();
    }

    /** Consumes bytes and returns where they start. It may replace {@link #bytes}, so read that afterwards. */
    int take(int length) {
        while (end - position < length) {
            loadChunk();
        }
        position += length;
        return position - length;
    }

    int readByte() {
        int offset = take(1);
        return bytes[offset] & 0xFF;
    }

    /** Of 1 to 8 bytes. */
    long readBigEndian(int length) {
        int offset = take(length);
        return Long.reverseBytes(Words.getLong(bytes, offset)) >>> (Long.SIZE - Byte.SIZE * length);
    }

    long readVarint() {
        long value = 0;
        int shift = 0;
        int next;
        do {
            if (shift >= Long.SIZE) {
                throw HandBackException.corrupt("a varint has over 64 bits");
            }
            next = readByte();
            value |= (next & 0x7FL) << shift;
            shift += 7;
        } while (next >= 0x80);
        return value;
    }

    void skipVarints(long count) {
        long left = count;
        while (left > 0) {
            if (end - position < Long.BYTES) {
                left -= readByte() < 0x80 ? 1 : 0;
                continue;
            }
            int offset = position;
            long lastBytes = ~Words.getLong(bytes, offset) & CONTINUATION_BITS;
            while (Long.bitCount(lastBytes) < left && offset + 2 * Long.BYTES <= end) {
                left -= Long.bitCount(lastBytes);
                offset += Long.BYTES;
                lastBytes = ~Words.getLong(bytes, offset) & CONTINUATION_BITS;
            }
            // Each byte of the product counts the varints that end in or before it.
            long ended = (lastBytes >>> 7) * (CONTINUATION_BITS >>> 7);
            long enough = (ended + (0x80 - Math.min(left, 9)) * (CONTINUATION_BITS >>> 7)) & CONTINUATION_BITS;
            position = offset + Math.min(Long.numberOfTrailingZeros(enough) / Byte.SIZE + 1, Long.BYTES);
            left -= Long.bitCount(lastBytes);
        }
    }

    void skip(long length) {
        long left = length;
        while (left > end - position) {
            left -= end - position;
            position = end;
            if (compression.codec() == null) {
                stored.pass(left);
                return;
            }
            loadChunk();
        }
        position += (int) left;
    }

    void loadAll() {
        while (stored.remaining() > 0) {
            loadChunk();
        }
    }

    /** Takes the offset of a chunk and, if the stream is compressed, an offset in what that expands to. */
    void seek(Positions positions) {
        long offset = positions.next(streamSize);
        long inside = compression.codec() == null ? 0 : positions.next(compression.chunkSize());
        if (offset == chunkOffset) {
            position = chunkStart;
        } else {
            stored.jumpTo(streamStart + offset);
            chunkOffset = -1;
            position = end;
        }
        skip(inside);
    }

    /** Puts the next chunk behind the unread bytes, so that no decoder meets a chunk's edge. */
    private void loadChunk() {
        if (stored.remaining() == 0) {
            throw HandBackException.corrupt("a stream is shorter than its contents");
        }
        if (position > 0) {
            end -= position;
            System.arraycopy(bytes, position, bytes, 0, end);
            position = 0;
        }
        Codec codec = compression.codec();
        if (codec == null) {
            copy((int) Math.min(stored.remaining(), compression.chunkSize()));
            return;
        }
        chunkOffset = stored.position() - streamStart;
        chunkStart = end;
        int headerOffset = stored.take(HEADER_BYTES);
        int header = Words.getInt(stored.window(), headerOffset) & 0xFFFFFF;
        int length = header >>> 1;
        if ((header & 1) != 0) {
            copy(length);
            return;
        }
        int offset = stored.take(length);
        int room = codec.roomFor(stored.window(), offset, length, compression.chunkSize());
        bytes = memory.buffer(bytes, (long) end + room, end);
        end += codec.decompressUpTo(stored.window(), offset, length, bytes, end, room);
    }

    private void copy(int length) {
        int offset = stored.take(length);
        bytes = memory.buffer(bytes, (long) end + length, end);
        System.arraycopy(stored.window(), offset, bytes, end, length);
        end += length;
    }
}
