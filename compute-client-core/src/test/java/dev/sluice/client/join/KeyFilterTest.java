package dev.sluice.client.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Types;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyFilterTest {
    @Test
    void itsTextShowsNoKey() {
        assertThat(of(LongStream.of(777, 778, 777))).hasToString("range(2 keys, 10 bytes)");
        assertThat(of(LongStream.of(777, 779)).toString())
                .startsWith("key_bitmap(2 keys")
                .doesNotContain("77");
    }

    @Test
    void aLargeSetIsNamedByItsDigestAndSurvivesSerialization() throws IOException, ClassNotFoundException {
        KeyFilter filter = of(LongStream.range(0, 100_000).map(key -> 40 * key));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(filter);
        }

        KeyFilter copy = (KeyFilter) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(copy).isEqualTo(filter);
        assertThat(copy.storedSet().toByteArray()).isEqualTo(filter.storedSet().toByteArray());
        assertThat(filter.reference().getSerializedSize()).isLessThan(64);
        assertThat(filter.sizeInBytes()).isBetween(100_000L, 101_000L);
    }

    @Test
    void onlyWholeNumbersOfOneWordAndTextAreKeys() {
        assertThat(List.of(Types.INT8, Types.DATE, Types.TIMESTAMP, Types.decimal(18, 2), Types.STRING))
                .allMatch(KeyFilterBuilder::supports);
        assertThat(List.of(Types.FLOAT64, Types.BOOLEAN, Types.decimal(19, 2))).noneMatch(KeyFilterBuilder::supports);
    }

    @Test
    void aBloomFilterOfUnknownFormIsDeclined() throws DeclinedException {
        assertThat(KeyFilter.ofSparkBloom(Types.INT64, ints(1, 3, 1, 0, 0), 42).keyCount())
                .isZero();
        for (byte[] bytes : List.of(ints(), ints(3, 3, 1, 0, 0), ints(1, 0, 1, 0, 0), ints(2, 3, 0, 2, 0, 0))) {
            assertThatExceptionOfType(DeclinedException.class)
                    .isThrownBy(() -> KeyFilter.ofSparkBloom(Types.INT64, bytes, 42));
        }
        assertThatExceptionOfType(DeclinedException.class)
                .isThrownBy(() -> KeyFilter.ofSparkBloom(Types.FLOAT64, ints(1, 3, 1, 0, 0), 42));
    }

    private static byte[] ints(int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES);
        bytes.asIntBuffer().put(values);
        return bytes.array();
    }

    private static KeyFilter of(LongStream keys) {
        KeyFilterBuilder builder = new KeyFilterBuilder(Types.INT64);
        keys.forEach(builder::add);
        return builder.build();
    }
}
