package dev.sluice.protocol.join;

import dev.sluice.protocol.KeySet;
import dev.sluice.protocol.KeySetKind;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a bloom filter as Hive serializes it, in big-endian: a byte for the number of hashes, the number of words, and the words. */
public final class HiveBlooms {
    /** All bits of a key lie in one block of this many words. */
    public static final int BLOCK_WORDS = 8;

    private HiveBlooms() {}

    /** Null if the bytes are anything else, or beyond the protocol's limits. The key count is an estimate. */
    public static @Nullable CountedFilter read(byte[] serialized) {
        ByteBuffer input = ByteBuffer.wrap(serialized);
        if (serialized.length < Byte.BYTES + Integer.BYTES) {
            return null;
        }
        int hashCount = input.get();
        int wordCount = input.getInt();
        return wordCount % BLOCK_WORDS != 0
                ? null
                : EngineBlooms.read(
                        KeySet.newBuilder().setKind(KeySetKind.HIVE_BLOOM).setHashCount(hashCount), wordCount, input);
    }
}
