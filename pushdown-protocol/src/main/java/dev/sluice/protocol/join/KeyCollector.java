package dev.sluice.protocol.join;

import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.KeySet;
import dev.sluice.protocol.KeySetKind;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Values;
import java.util.Arrays;

/** Gathers a join's keys, which are all numbers or all text, and picks the form of filter that suits them. */
public final class KeyCollector {
    /** With more distinct keys than fill the largest bloom filter, only the bounds remain. */
    public static final int MAX_KEYS = 1 << 22;

    /** A bitmap this short stays in the second cache level, so it is taken however few keys it has. */
    private static final long SHORT_BITMAP_BITS = 1 << 21;
    /** At this density a bitmap's gaps are no larger on the wire than a bloom filter. */
    private static final long MAX_BITMAP_BITS_PER_KEY = 512;
    /** A bloom filter gets 32 bits for each key up to this size, and never fewer than 16. */
    private static final int SHORT_BLOOM_WORDS = 1 << 14;

    private final TextBounds textBounds = new TextBounds();
    private boolean text;
    private long[] keys = new long[256];
    private int count;
    private boolean tooMany;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    public void add(long key) {
        min = Math.min(min, key);
        max = Math.max(max, key);
        if (count == keys.length) {
            makeRoom();
        }
        if (!tooMany) {
            keys[count++] = key;
        }
    }

    public void add(byte[] bytes, int offset, int length) {
        text = true;
        textBounds.add(bytes, offset, length);
        add(XxHash64.ofBytes(bytes, offset, length, 0));
    }

    public CountedFilter build() {
        JoinFilter.Builder filter = JoinFilter.newBuilder();
        if (text) {
            textBounds.describe(filter);
        } else if (count > 0) {
            filter.setMin(Values.ofInteger(min)).setMax(Values.ofInteger(max));
        }
        if (!tooMany && suitsBitmap()) {
            return withBitmap(filter);
        }
        removeDuplicates();
        if (!tooMany) {
            filter.setKeys(count <= Limits.MAX_LISTED_KEYS ? list() : bloom());
        }
        return new CountedFilter(filter, count);
    }

    private void makeRoom() {
        if (keys.length < 2 * MAX_KEYS) {
            keys = Arrays.copyOf(keys, 2 * keys.length);
        } else {
            removeDuplicates();
        }
    }

    private void removeDuplicates() {
        if (tooMany) {
            return;
        }
        Arrays.sort(keys, 0, count);
        int distinct = 0;
        for (int index = 0; index < count; index++) {
            if (distinct == 0 || keys[index] != keys[distinct - 1]) {
                keys[distinct++] = keys[index];
            }
        }
        count = distinct;
        if (count > MAX_KEYS) {
            tooMany = true;
            keys = new long[0];
        }
    }

    private boolean suitsBitmap() {
        long worthwhile = Math.max(SHORT_BITMAP_BITS, MAX_BITMAP_BITS_PER_KEY * count);
        long allowed = (long) Limits.MAX_FILTER_WORDS * Long.SIZE;
        return !text && count > 0 && Long.compareUnsigned(max - min, Math.min(worthwhile, allowed)) < 0;
    }

    /** Needs no sorting. Keys without a gap need no set either. */
    private CountedFilter withBitmap(JoinFilter.Builder filter) {
        long[] words = new long[(int) ((max - min) >>> 6) + 1];
        for (int index = 0; index < count; index++) {
            long bit = keys[index] - min;
            words[(int) (bit >>> 6)] |= 1L << bit;
        }
        long distinct = BitArrays.cardinality(words);
        if (distinct <= max - min) {
            filter.setKeys(KeySet.newBuilder()
                    .setKind(KeySetKind.KEY_BITMAP)
                    .setFirst(min)
                    .setBits(BitArrays.encode(words)));
        }
        return new CountedFilter(filter, distinct);
    }

    private KeySet.Builder list() {
        KeySet.Builder list = KeySet.newBuilder().setKind(KeySetKind.KEY_LIST);
        Arrays.stream(keys, 0, count).forEach(list::addKeys);
        return list;
    }

    private KeySet.Builder bloom() {
        long[] words = new long[Math.max(count / 4, Math.min(count / 2, SHORT_BLOOM_WORDS))];
        for (int index = 0; index < count; index++) {
            BlockBloom.add(words, keys[index]);
        }
        return KeySet.newBuilder().setKind(KeySetKind.BLOCK_BLOOM).setBits(BitArrays.encode(words));
    }
}
