package dev.sluice.scan.join;

import static dev.sluice.scan.failure.RefusalException.checkRequest;

import dev.sluice.protocol.Bits;
import dev.sluice.protocol.KeySet;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.join.BitArrays;
import dev.sluice.protocol.join.HiveBlooms;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.memory.MemoryAccount;

/** Checks a key set and makes its matcher. */
public final class KeySets {
    private KeySets() {}

    /**
     * The matcher's memory is charged to the account.
     *
     * @throws RefusalException if the set is malformed
     * @throws dev.sluice.scan.failure.HandBackException if there is no memory for it
     */
    public static KeyMatcher decode(KeySet set, MemoryAccount memory) {
        return switch (set.getKind()) {
            case KEY_LIST -> new ListMatcher(list(set, memory), set.getSeed(), memory);
            case KEY_BITMAP -> new BitmapMatcher(set.getFirst(), words(set.getBits(), 1, memory), set.getSeed());
            case BLOCK_BLOOM -> new BloomMatcher(words(set.getBits(), 0, memory), set.getSeed());
            case SPARK_BLOOM_V1, SPARK_BLOOM_V2 -> new SparkBloomMatcher(set, bloomWords(set, 1, memory));
            case HIVE_BLOOM ->
                new HiveBloomMatcher(bloomWords(set, HiveBlooms.BLOCK_WORDS, memory), set.getHashCount());
            default -> throw new RefusalException(Reason.INVALID_REQUEST, "a key set's kind is unknown");
        };
    }

    private static long[] list(KeySet set, MemoryAccount memory) {
        checkRequest(set.getKeysCount() <= Limits.MAX_LISTED_KEYS, "a key list is too long");
        long[] keys = memory.longs(set.getKeysCount());
        for (int index = 0; index < keys.length; index++) {
            keys[index] = set.getKeys(index);
            checkRequest(index == 0 || keys[index - 1] < keys[index], "a key list does not ascend");
        }
        return keys;
    }

    private static long[] bloomWords(KeySet set, int blockWords, MemoryAccount memory) {
        checkRequest(
                set.getHashCount() >= 1 && set.getHashCount() <= Limits.MAX_BLOOM_HASHES,
                "a bloom filter has no hashes or too many");
        checkRequest(set.getBits().getWordCount() % blockWords == 0, "a bloom filter ends within a block");
        return words(set.getBits(), 0, memory);
    }

    private static long[] words(Bits bits, int spareWords, MemoryAccount memory) {
        checkRequest(
                bits.getWordCount() >= 1 && bits.getWordCount() <= Limits.MAX_FILTER_WORDS,
                "a key set has no bits or too many");
        long[] words = memory.longs(bits.getWordCount() + spareWords);
        checkRequest(BitArrays.decode(bits, words), "a key set's bits do not fit its size");
        return words;
    }
}
