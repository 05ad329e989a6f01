package dev.sluice.scan.orc;

import dev.sluice.protocol.Value;
import dev.sluice.scan.vector.Words;
import java.util.Arrays;
import org.apache.orc.OrcProto;
import org.apache.orc.protobuf.ByteString;

/** One row group's bloom filter, and the hash functions that the format prescribes for it. */
final class BloomFilter {
    /** No useful filter has more, and a damaged count must not cost time. */
    private static final int MAX_PROBES = 64;

    private static final long MURMUR_SEED = 104_729;

    private final ByteString bits;
    private final long bitCount;
    private final int probes;

    BloomFilter(OrcProto.BloomFilter stored) {
        bits = stored.getUtf8Bitset();
        bitCount = (long) bits.size() * Byte.SIZE;
        probes = bitCount == 0 || bitCount % Long.SIZE != 0 ? 0 : Math.min(stored.getNumHashFunctions(), MAX_PROBES);
    }

    static long hash(Value value) {
        return value.hasText() ? murmur3(value.getText().toByteArray()) : wang(value.getInteger());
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

    /** The first lane of the 128-bit MurmurHash3, run alone over words of eight bytes. */
    private static long murmur3(byte[] text) {
        byte[] padded = Arrays.copyOf(text, text.length + Long.BYTES);
        long hash = MURMUR_SEED;
        for (int offset = 0; offset < text.length; offset += Long.BYTES) {
            hash ^= Long.rotateLeft(Words.getLong(padded, offset) * 0x87C37B91114253D5L, 31) * 0x4CF5AD432745937FL;
            if (offset + Long.BYTES <= text.length) {
                hash = Long.rotateLeft(hash, 27) * 5 + 0x52DCE729;
            }
        }
        hash ^= text.length;
        hash = (hash ^ hash >>> 33) * 0xFF51AFD7ED558CCDL;
        hash = (hash ^ hash >>> 33) * 0xC4CEB9FE1A85EC53L;
        return hash ^ hash >>> 33;
    }
}
