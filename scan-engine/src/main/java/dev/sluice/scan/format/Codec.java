package dev.sluice.scan.format;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.sluice.scan.failure.HandBackException;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.xerial.snappy.Snappy;

/** Block decompression, each codec by its fastest library. */
public enum Codec {
    SNAPPY {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int size) throws IOException {
            // The native decoder writes as many bytes as the block claims, whatever room there is.
            if (length == 0 || Snappy.uncompressedLength(input, offset, length) != size) {
                return -1;
            }
            return Snappy.uncompress(input, offset, length, output, 0);
        }
    },
    ZSTD {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int size) {
            return ZSTD_CONTEXT.get().decompressByteArray(output, 0, size, input, offset, length);
        }
    },
    GZIP {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int size) throws IOException {
            try (InputStream stream = new GZIPInputStream(new ByteArrayInputStream(input, offset, length), 1 << 14)) {
                int expanded = stream.readNBytes(output, 0, size);
                // Reading on to the end is what checks the CRC.
                return stream.read() < 0 ? expanded : -1;
            }
        }
    },
    LZ4_BLOCK {
        @Override
        int expand(byte[] input, int offset, int length, byte[] output, int size) {
            return new Lz4Decompressor().decompress(input, offset, length, output, 0, size);
        }
    };

    private static final ThreadLocal<ZstdDecompressCtx> ZSTD_CONTEXT = ThreadLocal.withInitial(ZstdDecompressCtx::new);

    abstract int expand(byte[] input, int offset, int length, byte[] output, int size) throws IOException;

    /** Fills exactly the first {@code size} bytes of the output, or hands the unit back as corrupt. */
    public void decompress(byte[] input, int offset, int length, byte[] output, int size) {
        int expanded;
        try {
            expanded = expand(input, offset, length, output, size);
        } catch (IOException | ZstdException | MalformedInputException e) {
            throw HandBackException.corrupt("a " + this + " block is damaged");
        }
        if (expanded != size) {
            throw HandBackException.corrupt("a " + this + " block is not of the stated size");
        }
    }
}
