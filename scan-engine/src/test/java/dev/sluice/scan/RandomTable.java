package dev.sluice.scan;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.scan.TestFile.Field;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** A seeded table of every type and storage, with values, nulls, encodings and page sizes drawn at random. */
final class RandomTable {
    static final List<Field> FIELDS = List.of(
            new Field("flag", "optional boolean %s", Types.BOOLEAN),
            new Field("tiny", "optional int32 %s (INTEGER(8,true))", Types.INT8),
            new Field("small", "required int32 %s (INTEGER(16,true))", Types.INT16),
            new Field("number", "optional int32 %s", Types.INT32),
            new Field("big", "optional int64 %s", Types.INT64),
            new Field("real", "optional double %s", Types.FLOAT64),
            new Field("single", "optional float %s", Types.FLOAT32),
            new Field("day", "optional int32 %s (DATE)", Types.DATE),
            new Field("price", "optional int32 %s (DECIMAL(7,2))", Types.decimal(7, 2)),
            new Field("total", "required int64 %s (DECIMAL(15,2))", Types.decimal(15, 2)),
            new Field("fixed", "optional fixed_len_byte_array(11) %s (DECIMAL(25,4))", Types.decimal(25, 4)),
            new Field("variable", "optional binary %s (DECIMAL(12,0))", Types.decimal(12, 0)),
            new Field("text", "optional binary %s (STRING)", Types.STRING),
            new Field("code", "required binary %s (STRING)", Types.STRING));

    private static final List<Double> ODD_DOUBLES =
            List.of(0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE);
    private static final List<String> LETTERS =
            List.of("a", "b", "c", "xyz01234", "A", "%", " ", "\u00e9", "\u4e2d", "\ud83d\ude00");

    final List<List<Object>> rows = new ArrayList<>();
    private final Random random;

    RandomTable(Random random, int rowCount) {
        this.random = random;
        List<IntFunction<Object>> columns = FIELDS.stream().map(this::column).toList();
        for (int index = 0; index < rowCount; index++) {
            List<Object> row = new ArrayList<>();
            for (IntFunction<Object> column : columns) {
                row.add(column.apply(index));
            }
            rows.add(row);
        }
    }

    byte[] write(int rowsPerUnit) {
        return TestFile.write(FIELDS, rows, options -> randomLayout(options).withRowGroupRowCountLimit(rowsPerUnit));
    }

    private ExampleParquetWriter.Builder randomLayout(ExampleParquetWriter.Builder options) {
        FIELDS.forEach(field -> options.withDictionaryEncoding(field.name(), random.nextInt(4) > 0)
                .withByteStreamSplitEncoding(field.name(), random.nextInt(4) == 0));
        return options.withWriterVersion(pick(List.of(WriterVersion.values())))
                .withCompressionCodec(pick(List.of(
                        CompressionCodecName.UNCOMPRESSED,
                        CompressionCodecName.SNAPPY,
                        CompressionCodecName.ZSTD,
                        CompressionCodecName.GZIP,
                        CompressionCodecName.LZ4,
                        CompressionCodecName.LZ4_RAW)))
                .withPageRowCountLimit(pick(List.of(7, 100, 1_000, 2_048, 20_000)))
                .withMinRowCountForPageSizeCheck(1)
                .withPageSize(pick(List.of(500, 1 << 20)))
                .withDictionaryPageSize(pick(List.of(300, 4_000, 1 << 20)));
    }

    private IntFunction<Object> column(Field field) {
        int bits = pick(List.of(3, 6, 12, 30, 63));
        int distinct = pick(List.of(1, 3, 40, 700, 5_000));
        int runLength = pick(List.of(1, 1, 30));
        boolean widening = random.nextBoolean();
        double nullShare =
                field.declaration().startsWith("optional") ? pick(List.of(0.0, 0.0, 0.001, 0.3, 0.99, 1.0)) : 0;
        List<Object> pool =
                Stream.generate(() -> value(field.type(), bits)).limit(distinct).toList();
        Object[] current = new Object[1];
        return row -> {
            if (row % runLength == 0) {
                // Widening columns start with few values, so that a chunk begins with a dictionary and outgrows it.
                int choices = widening ? Math.min(distinct, 2 + row * row / 10_000) : distinct;
                current[0] = random.nextDouble() < nullShare ? null : pool.get(random.nextInt(choices));
            }
            return current[0];
        };
    }

    /** A value of the type that takes at most about that many bits. */
    Object value(Type type, int bits) {
        long number = random.nextLong() >> (63 - bits);
        return switch (type.getKind()) {
            case BOOLEAN -> BigInteger.valueOf(number & 1);
            case INT8 -> BigInteger.valueOf((byte) number);
            case INT16 -> BigInteger.valueOf((short) number);
            case INT32 -> BigInteger.valueOf(number << 32 >> 32);
            case DATE -> BigInteger.valueOf(number % 100_000);
            case DECIMAL ->
                BigInteger.valueOf(number)
                        .multiply(BigInteger.valueOf(bits == 63 ? random.nextInt(1_000) : 1))
                        .remainder(BigInteger.TEN.pow(type.getPrecision()));
            case FLOAT32 -> (double) ((Double) value(Types.FLOAT64, bits)).floatValue();
            case FLOAT64 -> random.nextInt(10) == 0 ? pick(ODD_DOUBLES) : (Object) ((double) number / 8);
            case STRING ->
                Reference.utf8(String.join(
                        "",
                        Stream.generate(() -> pick(LETTERS))
                                .limit(random.nextInt(Math.min(bits, 9)))
                                .toList()));
            default -> BigInteger.valueOf(number);
        };
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
