package dev.sluice.protocol.join;

import dev.sluice.protocol.KeySet;
import dev.sluice.protocol.KeySetKind;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.protocol.Types;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a bloom filter as Spark serializes it, in big-endian: the version, the number of hashes, from version 2 a seed,
 * the number of words, and the words.
 */
public final class SparkBlooms {
    private SparkBlooms() {}

    /** Null if the bytes are anything else, or beyond the protocol's limits. The key count is an estimate. */
    public static @Nullable CountedFilter read(Type keyType, byte[] serialized, long seed) {
        ByteBuffer input = ByteBuffer.wrap(serialized);
        int version = serialized.length < 4 * Integer.BYTES ? 0 : input.getInt();
        if (version != 1 && version != 2) {
            return null;
        }
        int hashCount = input.getInt();
        int murmurSeed = version == 1 ? 0 : input.getInt();
        int wordCount = input.getInt();
        KeySet.Builder keys = KeySet.newBuilder()
                .setKind(version == 1 ? KeySetKind.SPARK_BLOOM_V1 : KeySetKind.SPARK_BLOOM_V2)
                .setSeed(seed)
                .setHashCount(hashCount)
                .setMurmurSeed(murmurSeed)
                .setNarrow(keyType.getKind() == TypeKind.DATE
                        || (Types.isInteger(keyType) && keyType.getKind() != TypeKind.INT64));
        return EngineBlooms.read(keys, wordCount, input);
    }
}
