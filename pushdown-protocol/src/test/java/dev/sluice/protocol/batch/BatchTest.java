package dev.sluice.protocol.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Types;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchTest {
    private final BatchWriter writer = new BatchWriter();

    @Test
    void numbersOfEveryWidthAndLengthComeBack() {
        Random random = new Random(1);
        BatchReader reader = new BatchReader(List.of(Types.INT64));
        for (int width = 1; width <= 64; width++) {
            for (int count : new int[] {0, 1, 2, 63, 64, 65, 1_000}) {
                int shift = 64 - width;
                long[] values = random.longs(count).map(value -> value >> shift).toArray();
                for (long[] variant : List.of(
                        values,
                        Arrays.stream(values).sorted().toArray(),
                        Arrays.stream(values).map(value -> value * 25).toArray())) {
                    assertThat(reader.read(encode(variant).asReadOnlyByteBuffer()))
                            .isEqualTo(count);
                    assertThat(IntStream.range(0, count)
                                    .mapToLong(reader.column(0)::getLong)
                                    .toArray())
                            .isEqualTo(variant);
                }
            }
        }
    }

    @Test
    void keysInOrderAndWholeAmountsTakeFewBits() {
        long[] keys = LongStream.range(0, 8_000)
                .map(row -> 5_000_000_000L + row / 4 * 3)
                .toArray();
        long[] amounts =
                new Random(1).longs(8_000, 1, 51).map(whole -> whole * 100).toArray();

        assertThat(encode(keys).size()).isLessThan(8_000 / 8 + 64);
        assertThat(encode(amounts).size()).isLessThan(8_000 * 6 / 8 + 64);
    }

    @Test
    void nullsDictionariesTextAndWideDecimalsComeBack() {
        BatchReader reader = mixedReader();

        assertThat(reader.read(mixed().asReadOnlyByteBuffer())).isEqualTo(4);

        BatchColumn text = reader.column(0);
        assertThat(IntStream.range(0, 4)
                        .mapToObj(row -> text.isNull(row)
                                ? null
                                : new String(text.textBytes(), text.textStart(row), text.textLength(row), UTF_8)))
                .containsExactly("", null, "ab".repeat(200), "");
        BatchColumn decimal = reader.column(1);
        assertThat(decimal.isNull(0)).isTrue();
        assertThat(IntStream.range(1, 4).mapToObj(decimal::getBigInteger))
                .containsExactly(
                        BigInteger.valueOf(-5),
                        BigInteger.ONE.shiftLeft(63),
                        BigInteger.ONE.shiftLeft(64).negate());
    }

    @Test
    void damageIsReportedAsSuch() {
        byte[] batch = mixed().toByteArray();
        for (int length = 0; length < batch.length; length++) {
            ByteBuffer cut = ByteBuffer.wrap(batch, 0, length);
            assertThatExceptionOfType(MalformedBatchException.class)
                    .isThrownBy(() -> mixedReader().read(cut));
            assertThatExceptionOfType(MalformedBatchException.class)
                    .isThrownBy(() -> mixedReader().check(cut));

            byte[] flipped = batch.clone();
            flipped[length] ^= (byte) 0xA5;
            Throwable failure = catchThrowable(() -> mixedReader().read(ByteBuffer.wrap(flipped)));
            assertThat(failure).matches(thrown -> thrown == null || thrown instanceof MalformedBatchException);
            assertThat(catchThrowable(() -> mixedReader().check(ByteBuffer.wrap(flipped))) == null)
                    .isEqualTo(failure == null);
        }
    }

    private ByteString encode(long[] values) {
        writer.begin(values.length, 1);
        writer.nulls(new long[0], 0);
        writer.numbers(values, values.length);
        return writer.finish();
    }

    private static BatchReader mixedReader() {
        return new BatchReader(List.of(Types.STRING, Types.decimal(38, 0)));
    }

    private ByteString mixed() {
        writer.begin(4, 2);
        writer.nulls(new long[] {0, 1, 0, 0}, 1);
        writer.dictionary(2);
        writer.text(new long[] {0, 400}, 2, "ab".repeat(200).getBytes(UTF_8), 400);
        writer.ids(new long[] {0, 1, 0}, 3);
        writer.nulls(new long[] {1, 0, 0, 0}, 1);
        writer.wideNumbers(new long[] {-5, Long.MIN_VALUE, 0}, new long[] {-1, 0, -1}, 3);
        return writer.finish();
    }
}
