package dev.sluice.protocol.join;

import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.KeySet;
import dev.sluice.protocol.Limits;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What the engines' serialized bloom filters have in common: they end with their words. */
final class EngineBlooms {
    private EngineBlooms() {}

    /** Null unless the rest of the input is that many words, within the protocol's limits. */
    static @Nullable CountedFilter read(KeySet.Builder keys, int wordCount, ByteBuffer input) {
        int hashCount = keys.getHashCount();
        if (hashCount < 1
                || hashCount > Limits.MAX_BLOOM_HASHES
                || wordCount < 1
                || wordCount > Limits.MAX_FILTER_WORDS
                || input.remaining() != wordCount * Long.BYTES) {
            return null;
        }
        long[] words = new long[wordCount];
        input.asLongBuffer().get(words);
        double bits = (double) wordCount * Long.SIZE;
        double clear = Math.max(1, bits - (double) BitArrays.cardinality(words));
        return new CountedFilter(
                JoinFilter.newBuilder().setKeys(keys.setBits(BitArrays.encode(words))),
                Math.round(bits / hashCount * Math.log(bits / clear)));
    }
}
