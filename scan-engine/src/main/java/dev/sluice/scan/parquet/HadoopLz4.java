package dev.sluice.scan.parquet;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;

/**
 * Parquet's older LZ4 codec, in Hadoop's framing: blocks that start with their expanded size, each made of LZ4 blocks
 * that start with their stored size. Some writers put bare LZ4 under the same name, which the engines cannot read.
 */
final class HadoopLz4 {
    private HadoopLz4() {}

    static void decompress(Slice input, byte[] output, int size) {
        int written = 0;
        while (written < size) {
            long blockEnd = (long) written + Integer.reverseBytes(input.readInt());
            require(blockEnd > written && blockEnd <= size);
            while (written < blockEnd) {
                int length = Integer.reverseBytes(input.readInt());
                require(length > 0 && length <= input.remaining());
                try {
                    written += new Lz4Decompressor()
                            .decompress(
                                    input.bytes, input.take(length), length, output, written, (int) blockEnd - written);
                } catch (MalformedInputException e) {
                    throw HandBackException.corrupt("an LZ4 block is damaged");
                }
                require(written >= 0);
            }
        }
    }

    private static void require(boolean framed) {
        if (!framed) {
            throw new HandBackException(Reason.UNSUPPORTED_CODEC, "LZ4 without Hadoop's framing");
        }
    }
}
