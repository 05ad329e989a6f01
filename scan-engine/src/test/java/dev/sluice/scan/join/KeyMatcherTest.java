package dev.sluice.scan.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.KeySetKind;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.join.CountedFilter;
import dev.sluice.protocol.join.HiveBlooms;
import dev.sluice.protocol.join.KeyCollector;
import dev.sluice.protocol.join.SparkBlooms;
import dev.sluice.protocol.join.XxHash64;
import dev.sluice.scan.memory.MemoryPool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.LongStream;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.hive.common.util.BloomKFilter;
import org.apache.spark.util.sketch.BloomFilter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of key set against a plain set, and the engines' against their own code. */
class KeyMatcherTest {
    private final Random random = new Random(5);

    @ParameterizedTest
    @CsvSource({
        "KEY_SET_KIND_UNSPECIFIED, -50, 100, 5000",
        "KEY_SET_KIND_UNSPECIFIED, 9223372036854775798, 10, 500",
        "KEY_BITMAP, -1000, 3000, 1000",
        "KEY_BITMAP, 7, 2000000, 30",
        "KEY_BITMAP, -9223372036854775808, 640, 100",
        "KEY_BITMAP, 9223372036854775008, 800, 100",
        "KEY_LIST, -4000000000, 8000000000, 3000"
    })
    void exactKindsMatchTheirKeysAndNoOthers(KeySetKind kind, long least, long span, int count) {
        long[] keys = random.longs(count, 0, span).map(offset -> least + offset).toArray();
        TreeSet<Long> expected = new TreeSet<>(Arrays.stream(keys).boxed().toList());
        CountedFilter built = collect(keys);
        KeyMatcher matcher = matcher(built.filter);

        assertThat(built.filter.getKeys().getKind()).isEqualTo(kind);
        assertThat(built.keyCount).isEqualTo(expected.size());
        assertThat(matcher.keys().boxed()).containsExactlyElementsOf(expected);
        long[] probes = LongStream.concat(
                        Arrays.stream(keys).flatMap(key -> LongStream.of(key - 1, key, key + 1, key + 64, ~key)),
                        LongStream.of(Long.MIN_VALUE, -1, 0, Long.MAX_VALUE))
                .toArray();
        assertThat(matching(matcher, probes))
                .isEqualTo(Arrays.stream(probes).filter(expected::contains).toArray());
        for (int index = 1; index < probes.length && built.filter.hasKeys(); index++) {
            long low = Math.min(probes[index - 1], probes[index]);
            long high = Math.max(probes[index - 1], probes[index]);
            assertThat(matcher.mayMatchBetween(low, high))
                    .isEqualTo(!expected.subSet(low, true, high, true).isEmpty());
        }
    }

    @ParameterizedTest
    @CsvSource({"20000, 1048576, 0.002", "300000, 1000, 0.008", "300000, 4294967296, 0.008"})
    void aBloomFilterMatchesItsKeysAndFewOthers(int count, long step, double maxFalseShare) {
        long[] keys = LongStream.range(0, count).map(index -> 2 * index * step).toArray();
        JoinFilter filter = collect(keys).filter;

        assertThat(filter.getKeys().getKind()).isEqualTo(KeySetKind.BLOCK_BLOOM);
        assertThat(matching(matcher(filter), keys)).isEqualTo(keys);
        long[] others = Arrays.stream(keys).map(key -> key + step).toArray();
        assertThat(matching(matcher(filter), others).length).isLessThan((int) (maxFalseShare * count));
    }

    @Test
    void tooManyKeysLeaveTheRangeButDuplicatesDoNot() {
        KeyCollector distinct = new KeyCollector();
        KeyCollector repeated = new KeyCollector();
        long count = 2L * KeyCollector.MAX_KEYS + 10;
        for (long index = 0; index < count; index++) {
            distinct.add(index << 20);
            repeated.add(index >>> 3 << 20);
        }

        JoinFilter range = distinct.build().filter;
        assertThat(range.hasKeys()).isFalse();
        assertThat(range.getMax().getInteger()).isEqualTo((count - 1) << 20);
        CountedFilter bloom = repeated.build();
        assertThat(bloom.keyCount).isEqualTo((count + 7) / 8);
        assertThat(bloom.filter.getKeys().getSerializedSize()).isBetween(1, Limits.MAX_FILTER_BYTES);
    }

    @ParameterizedTest
    @CsvSource({"V1, true, 64000", "V1, false, 9000", "V2, true, 9000", "V2, false, 1048576"})
    void sparksBloomFilterAnswersAsInSpark(BloomFilter.Version version, boolean narrow, long bits) throws IOException {
        BloomFilter spark = BloomFilter.create(version, 2_000, bits / 8, version == BloomFilter.Version.V1 ? 0 : 77);
        long[] probes = random.ints(20_000).asLongStream().toArray();
        Arrays.stream(probes).limit(1_000).forEach(key -> spark.putLong(referenceHash(key, narrow)));
        if (narrow) {
            spark.putLong(42);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        spark.writeTo(bytes);

        CountedFilter read = SparkBlooms.read(narrow ? Types.DATE : Types.INT64, bytes.toByteArray(), 42);

        assertThat(read.keyCount).isBetween(850L, 1_150L);
        assertThat(matching(matcher(read.filter), probes))
                .isEqualTo(Arrays.stream(probes)
                        .filter(key -> spark.mightContainLong(referenceHash(key, narrow)))
                        .toArray());
        assertThat(matcher(read.filter).matchesNull()).isEqualTo(spark.mightContainLong(42));
    }

    @ParameterizedTest
    @CsvSource({"300", "1000", "70000"})
    void hivesBloomFilterAnswersAsInHive(int capacity) throws IOException {
        BloomKFilter hive = new BloomKFilter(capacity);
        long[] probes = LongStream.concat(random.longs(10_000), LongStream.range(-5_000, 5_000))
                .toArray();
        Arrays.stream(probes).skip(9_500).limit(1_000).forEach(hive::addLong);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BloomKFilter.serialize(bytes, hive);

        KeyMatcher matcher = matcher(HiveBlooms.read(bytes.toByteArray()).filter);

        assertThat(matching(matcher, probes))
                .isEqualTo(Arrays.stream(probes).filter(hive::testLong).toArray());
        assertThat(matcher.matchHashes(probes, 0, 3)).isEqualTo(0b111);
        assertThat(HiveBlooms.read(Arrays.copyOf(bytes.toByteArray(), bytes.size() - 1)))
                .isNull();
    }

    @Test
    void textHashesAsTheReferenceDoes() {
        byte[] bytes = new byte[200];
        random.nextBytes(bytes);
        for (int length = 0; length < 150; length++) {
            assertThat(XxHash64.ofBytes(bytes, 3, length, -length))
                    .isEqualTo(XXHashFactory.safeInstance().hash64().hash(bytes, 3, length, -length));
        }
    }

    private static long referenceHash(long key, boolean narrow) {
        byte[] bytes = ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(key)
                .array();
        return XXHashFactory.safeInstance().hash64().hash(bytes, 0, narrow ? 4 : 8, 42);
    }

    private static CountedFilter collect(long[] keys) {
        KeyCollector collector = new KeyCollector();
        Arrays.stream(keys).forEach(collector::add);
        return collector.build();
    }

    private static KeyMatcher matcher(JoinFilter filter) {
        return filter.hasKeys()
                ? KeySets.decode(filter.getKeys(), new MemoryPool(1 << 30).openAccount())
                : new RangeMatcher(filter.getMin().getInteger(), filter.getMax().getInteger());
    }

    /** Probes in runs of every length. */
    private long[] matching(KeyMatcher matcher, long[] probes) {
        LongStream.Builder matched = LongStream.builder();
        for (int first = 0; first < probes.length; ) {
            int length = Math.min(1 + random.nextInt(64), probes.length - first);
            for (long mask = matcher.match(probes, first, length); mask != 0; mask &= mask - 1) {
                matched.add(probes[first + Long.numberOfTrailingZeros(mask)]);
            }
            first += length;
        }
        return matched.build().toArray();
    }
}
