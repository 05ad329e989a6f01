package dev.sluice.client.join;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.KeySetKind;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.join.CountedFilter;
import dev.sluice.protocol.join.HiveBlooms;
import dev.sluice.protocol.join.SparkBlooms;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The contents of one join filter. It is immutable, and its text shows no key. */
public final class KeyFilter implements Serializable {
    private static final long serialVersionUID = 1;

    private final Type keyType;
    private final KeySetKind kind;
    private final long keyCount;
    private final JoinFilter reference;
    /** Empty if the set is inline. */
    private final byte[] storedSet;

    KeyFilter(Type keyType, CountedFilter counted) {
        this.keyType = keyType;
        JoinFilter whole = counted.filter;
        kind = whole.getKeys().getKind();
        keyCount = counted.keyCount;
        if (whole.getKeys().getSerializedSize() <= Limits.MAX_INLINE_FILTER_BYTES) {
            storedSet = new byte[0];
            reference = whole;
        } else {
            storedSet = whole.getKeys().toByteArray();
            byte[] digest = Hashing.sha256().hashBytes(storedSet).asBytes();
            reference = whole.toBuilder().setDigest(ByteString.copyFrom(digest)).build();
        }
    }

    /**
     * Spark's {@code might_contain(serialized, xxhash64(key, seed))}. As there, a NULL key passes if the filter holds the
     * seed. The key type must be the one that Spark hashes.
     */
    public static KeyFilter ofSparkBloom(Type keyType, byte[] serialized, long seed) throws DeclinedException {
        if (!Types.isJoinKey(keyType)) {
            throw new DeclinedException(Reason.UNSUPPORTED_TYPE, "a bloom filter over " + keyType.getKind());
        }
        return ofBloom(keyType, SparkBlooms.read(keyType, serialized, seed));
    }

    /** Hive's {@code in_bloom_filter(key, serialized)}, for a key that is a whole number or a date. */
    public static KeyFilter ofHiveBloom(Type keyType, byte[] serialized) throws DeclinedException {
        return ofBloom(keyType, HiveBlooms.read(serialized));
    }

    /** Keeps the keys between the bounds, both included. */
    public static KeyFilter ofRange(Type keyType, Value min, Value max) {
        return new KeyFilter(
                keyType, new CountedFilter(JoinFilter.newBuilder().setMin(min).setMax(max), 0));
    }

    private static KeyFilter ofBloom(Type keyType, @Nullable CountedFilter bloom) throws DeclinedException {
        if (bloom == null) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "a bloom filter of unknown form or over 8 MiB");
        }
        return new KeyFilter(keyType, bloom);
    }

    /** Whether a key of this type has its values numbered as the filter's are. */
    public boolean accepts(Type type) {
        return Types.areComparable(type, keyType) || (Types.isInteger(type) && Types.isInteger(keyType));
    }

    /** Distinct keys: an estimate for an engine's bloom filter, and a lower bound if there were too many for a set. */
    public long keyCount() {
        return keyCount;
    }

    /** On the wire. */
    public long sizeInBytes() {
        return (long) reference.getSerializedSize() + storedSet.length;
    }

    /** Unspecified for a mere range. */
    public KeySetKind kind() {
        return kind;
    }

    /** What every request carries. */
    public JoinFilter reference() {
        return reference;
    }

    /** What the reference's digest names, if it has one. */
    public ByteString storedSet() {
        return UnsafeByteOperations.unsafeWrap(storedSet);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof KeyFilter
                && keyType.equals(((KeyFilter) other).keyType)
                && reference.equals(((KeyFilter) other).reference);
    }

    @Override
    public int hashCode() {
        return reference.hashCode();
    }

    @Override
    public String toString() {
        String form = kind == KeySetKind.KEY_SET_KIND_UNSPECIFIED
                ? "range"
                : kind.name().toLowerCase(Locale.ROOT);
        return form + "(" + keyCount + " keys, " + sizeInBytes() + " bytes)";
    }
}
