package dev.sluice.scan.parquet;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Words;
import java.io.InputStream;

/**
 * The unread part of a page or of metadata. The array is a pooled buffer: whole words may be loaded past the end, but what lies there
 * may be another request's, so no bit of it may reach a value.
 */
final class Slice extends InputStream {
    final byte[] bytes;
    final int end;
    int position;

    Slice(byte[] bytes, int start, int length) {
        this.bytes = bytes;
        position = start;
        end = start + length;
    }

    int remaining() {
        return end - position;
    }

    /** Consumes bytes and returns where they start. */
    int take(long length) {
        require(length);
        position += (int) length;
        return position - (int) length;
    }

    void require(long length) {
        if (length < 0 || length > remaining()) {
            throw tooShort();
        }
    }

    static HandBackException tooShort() {
        return HandBackException.corrupt("a page is shorter than its contents");
    }

    Slice split(int length) {
        return new Slice(bytes, take(length), length);
    }

    int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    int readInt() {
        return Words.getInt(bytes, take(Integer.BYTES));
    }

    long readVarLong() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw HandBackException.corrupt("a number is too long");
    }

    int readVarInt() {
        long value = readVarLong();
        if (value >>> 31 != 0) {
            throw HandBackException.corrupt("a count is too large");
        }
        return (int) value;
    }

    long readZigZag() {
        return Words.fromZigZag(readVarLong());
    }

    /** Thrift reads a byte at a time, and the JDK's stream over an array would take a lock for each. */
    @Override
    public int read(byte[] target, int offset, int length) {
        if (length == 1) {
            target[offset] = bytes[take(1)];
        } else {
            System.arraycopy(bytes, take(length), target, offset, length);
        }
        return length;
    }

    @Override
    public int read() {
        return readByte();
    }

    @Override
    public int available() {
        return remaining();
    }
}
