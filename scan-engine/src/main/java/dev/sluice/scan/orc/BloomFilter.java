package dev.sluice.scan.orc;

import dev.sluice.protocol.Value;
import dev.sluice.scan.vector.Murmur64;
import org.apache.orc.OrcProto;
import org.apache.orc.protobuf.ByteString;

/** One row group's bloom filter, and the hash functions that the format prescribes for it. */
final class BloomFilter {
    /** No useful filter has more, and a damaged count must not cost time. */
    private static final int MAX_PROBES = 64;

    private final ByteString bits;
    private final long bitCount;
    private final int probes;

    BloomFilter(OrcProto.BloomFilter stored) {
        bits = stored.getUtf8Bitset();
        bitCount = (long) bits.size() * Byte.SIZE;
        probes = bitCount == 0 || bitCount % Long.SIZE != 0 ? 0 : Math.min(stored.getNumHashFunctions(), MAX_PROBES);
    }

    static long hash(Value value) {
        return value.hasText() ? Murmur64.ofBytes(value.getText().toByteArray()) : wang(value.getInteger());
    }

    /** The probes start at the hash's lower half and step by its upper half. */
    boolean mayContain(long hash) {
        int probe = (int) hash;
        for (int i = 0; i < probes; i++) {
            probe += (int) (hash >>> Integer.SIZE);
            if (!isSet((int) ((probe ^ probe >> 31) % bitCount))) {
                return false;
            }
        }
        return true;
    }

    private boolean isSet(int bit) {
        return (bits.byteAt(bit / Byte.SIZE) >> (bit % Byte.SIZE) & 1) != 0;
    }

    /** Thomas Wang's integer hash, with shifts that keep the sign. */
    private static long wang(long value) {
        long hash = value * ((1L << 21) - 1) - 1;
        hash = (hash ^ hash >> 24) * 265;
        hash = (hash ^ hash >> 14) * 21;
        return (hash ^ hash >> 28) * ((1L << 31) + 1);
    }
}
