package dev.sluice.scan.join;

import dev.sluice.protocol.join.BlockBloom;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A few scattered numbers. A sparse bloom filter turns nearly all others away before the list is searched. */
final class ListMatcher extends KeyMatcher {
    private final long[] ascending;
    private final BloomMatcher screen;

    ListMatcher(long[] ascending, long seed, MemoryAccount memory) {
        super(seed, 5);
        this.ascending = ascending;
        long[] words = memory.longs(ascending.length / 2 + 1);
        Arrays.stream(ascending).forEach(key -> BlockBloom.add(words, key));
        screen = new BloomMatcher(words, seed);
    }

    @Override
    public long match(long[] keys, int first, int length) {
        long mask = screen.match(keys, first, length);
        for (long left = mask; left != 0; left &= left - 1) {
            int bit = Long.numberOfTrailingZeros(left);
            mask ^= (long) (Arrays.binarySearch(ascending, keys[first + bit]) >>> 31) << bit;
        }
        return mask;
    }

    @Override
    LongStream keys() {
        return Arrays.stream(ascending);
    }

    @Override
    boolean isEmpty() {
        return ascending.length == 0;
    }

    @Override
    boolean mayMatchBetween(long least, long greatest) {
        int found = Arrays.binarySearch(ascending, least);
        return found >= 0 || (~found < ascending.length && ascending[~found] <= greatest);
    }
}
