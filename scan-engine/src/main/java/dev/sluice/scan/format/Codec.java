package dev.sluice.scan.format;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.sluice.scan.failure.HandBackException;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import org.xerial.snappy.Snappy;

/** Block decompression, each codec by its fastest library. */
public enum Codec {
    SNAPPY {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int start, int room) throws IOException {
            // The native decoder writes as many bytes as the block claims, whatever room there is.
            if (sizeBound(input, offset, length) > room) {
                return -1;
            }
            return Snappy.uncompress(input, offset, length, output, start);
        }

        @Override
        long sizeBound(byte[] input, int offset, int length) throws IOException {
            return length == 0
                    ? Long.MAX_VALUE
                    : Integer.toUnsignedLong(Snappy.uncompressedLength(input, offset, length));
        }
    },
    ZSTD {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int start, int room) {
            return ZSTD_CONTEXT.get().decompressByteArray(output, start, room, input, offset, length);
        }

        @Override
        long sizeBound(byte[] input, int offset, int length) {
            long stated = Zstd.getFrameContentSize(input, offset, length);
            return stated < 0 ? Long.MAX_VALUE : stated;
        }
    },
    GZIP {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int start, int room) throws IOException {
            try (InputStream stream = new GZIPInputStream(new ByteArrayInputStream(input, offset, length), 1 << 14)) {
                int expanded = stream.readNBytes(output, start, room);
                // Reading on to the end is what checks the CRC.
                return stream.read() < 0 ? expanded : -1;
            }
        }
    },
    /** Without a header or a checksum. */
    DEFLATE {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int start, int room) throws IOException {
            Inflater inflater = INFLATER.get();
            try {
                inflater.setInput(input, offset, length);
                int expanded = inflater.inflate(output, start, room);
                return inflater.finished() ? expanded : -1;
            } catch (DataFormatException e) {
                throw new IOException(e);
            } finally {
                inflater.reset();
            }
        }
    },
    LZO_BLOCK {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int start, int room) {
            return new LzoDecompressor().decompress(input, offset, length, output, start, room);
        }
    },
    LZ4_BLOCK {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int start, int room) {
            return new Lz4Decompressor().decompress(input, offset, length, output, start, room);
        }
    };

    private static final ThreadLocal<ZstdDecompressCtx> ZSTD_CONTEXT = ThreadLocal.withInitial(ZstdDecompressCtx::new);
    private static final ThreadLocal<Inflater> INFLATER = ThreadLocal.withInitial(() -> new Inflater(true));

    /** Deflate cannot expand a byte to more than this, and LZ4 and LZO reach less. */
    private static final long MAX_RATIO = 1032;

    /** Returns the size of the output, or a negative number if it does not fit. */
    abstract int expand(byte[] input, int offset, int length, byte[] output, int start, int room) throws IOException;

    long sizeBound(byte[] input, int offset, int length) throws IOException {
        return length * MAX_RATIO;
    }

    /** Room enough for a block that is known only to expand to no more than the limit. */
    public int roomFor(byte[] input, int offset, int length, int limit) {
        try {
            return (int) Math.min(sizeBound(input, offset, length), limit);
        } catch (IOException e) {
            throw damaged();
        }
    }

    /** Fills exactly the first {@code size} bytes of the output, or hands the unit back as corrupt. */
    public void decompress(byte[] input, int offset, int length, byte[] output, int size) {
        if (decompressUpTo(input, offset, length, output, 0, size) != size) {
            throw HandBackException.corrupt("a " + this + " block is not of the stated size");
        }
    }

    /** Fills at most {@code room} bytes from {@code start} on, and returns how many. */
    public int decompressUpTo(byte[] input, int offset, int length, byte[] output, int start, int room) {
        int expanded;
        try {
            expanded = expand(input, offset, length, output, start, room);
        } catch (IOException | ZstdException | MalformedInputException e) {
            throw damaged();
        }
        if (expanded < 0) {
            throw damaged();
        }
        return expanded;
    }

    private HandBackException damaged() {
        return HandBackException.corrupt("a " + this + " block is damaged");
    }
}
