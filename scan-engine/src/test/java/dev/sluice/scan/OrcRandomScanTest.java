package dev.sluice.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded files from orc-core. -Dsluice.seeds=N runs more. */
class OrcRandomScanTest {
    private static final List<String> FIELD_TYPES = List.of(
            "boolean",
            "tinyint",
            "int",
            "bigint",
            "float",
            "decimal(18,3)",
            "decimal(38,9)",
            "string",
            "binary",
            "timestamp");

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("sluice.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void answersAsTheProtocolDefines(int seed) {
        Random random = new Random(seed);
        RandomTable table = new RandomTable(random, 1 + random.nextInt(7_000));
        Fragment everything = new RandomFragments(random, table).everyColumn(0);
        assertThat(OrcTestFile.scan(write(table, 2_500), everything).served()).isEqualTo(table.rows);

        byte[] file = write(table, Integer.MAX_VALUE);
        int served = 0;
        for (int round = 0; round < 24; round++) {
            RandomFragments fragments = new RandomFragments(random, table);
            Fragment fragment = round % 3 == 0 ? fragments.aggregation() : fragments.everyColumn(round % 3);
            ScanResult result = OrcTestFile.scan(file, fragment);
            assertThat(result.handBacks)
                    .doesNotContain(Reason.INTERNAL_ERROR, Reason.CORRUPT_FILE, Reason.SCHEMA_MISMATCH);
            if (result.handBacks.isEmpty()) {
                assertThat(FinalStep.apply(fragment, result.rows))
                        .as("%s", fragment)
                        .isEqualTo(FinalStep.apply(fragment, Reference.run(fragment, table.rows)));
                served++;
            }
        }
        assertThat(served).as("fragments served, of 24").isGreaterThan(6);
    }

    /** Fields of nested structs, for selections from single rows to long stretches with long gaps between them. */
    @ParameterizedTest
    @MethodSource("seeds")
    void readsSelectedRowsOfNestedFields(int seed) {
        Random random = new Random(1_000_000 + seed);
        RandomTable source = new RandomTable(random, 0);
        List<Type> types = FIELD_TYPES.stream()
                .map(name -> OrcCoreReader.typeOf(TypeDescription.fromString(name)))
                .toList();
        List<Supplier<Object>> columns =
                types.stream().map(type -> values(type, source, random)).toList();
        double nullShare = source.pick(List.of(0.0, 0.0, 0.002, 0.3));
        List<List<Object>> stored = new ArrayList<>();
        List<List<Object>> flat = new ArrayList<>();
        for (int row = 0; row < 15_000; row++) {
            boolean outerIsNull = random.nextDouble() < nullShare;
            boolean innerIsNull = outerIsNull || random.nextDouble() < nullShare;
            List<Object> fields = columns.stream()
                    .map(column -> innerIsNull || random.nextDouble() < nullShare ? null : column.get())
                    .toList();
            List<Object> keys = TestFile.row(random.nextInt(1_000), row / 700 % 7);
            Object outer = outerIsNull ? null : Collections.singletonList(innerIsNull ? null : fields);
            stored.add(Arrays.asList(keys.get(0), keys.get(1), outer));
            keys.addAll(fields);
            flat.add(keys);
        }
        String inner = IntStream.range(0, types.size())
                .mapToObj(field -> "f" + field + ":" + FIELD_TYPES.get(field))
                .collect(Collectors.joining(","));
        byte[] file = OrcTestFile.write(
                "struct<lot:int,band:int,a:struct<b:struct<" + inner + ">>>",
                stored,
                Integer.MAX_VALUE,
                options -> randomLayout(options, source));

        for (int lots : List.of(1, 30, 400, 1_000)) {
            for (int bands : List.of(0, 6)) {
                FragmentBuilder builder = new FragmentBuilder()
                        .readOptions(ReadOptions.newBuilder()
                                .setIgnoreStatistics(random.nextBoolean())
                                .build());
                builder.filter(Fixtures.compare(builder.column("lot", Types.INT32), Function.LESS, lots));
                builder.filter(Fixtures.compare(builder.column("band", Types.INT32), Function.GREATER_OR_EQUAL, bands));
                for (int field = 0; field < types.size(); field++) {
                    builder.project(OrcTestFile.column(builder, types.get(field), List.of("a", "b", "f" + field)));
                }
                assertThat(OrcTestFile.scan(file, builder.build()).served())
                        .isEqualTo(Reference.run(builder.build(), flat));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void damageIsNeverAnInternalError(int seed) {
        Random random = new Random(2_000_000 + seed);
        RandomTable table = new RandomTable(random, seed % 2 == 0 ? 200 : 3_500);
        byte[] file = write(table, 3_400);
        Set<Reason> reasons = new TreeSet<>();
        for (int round = 0; round < 100; round++) {
            byte[] damaged = file.clone();
            // Indexes lie at the start, and footers at the end.
            int reach = Math.min(table.pick(List.of(600, 2_000, Integer.MAX_VALUE)), file.length);
            for (int hits = 1 + random.nextInt(4); hits > 0; hits--) {
                int distance = random.nextInt(reach);
                damaged[random.nextBoolean() ? distance : file.length - 1 - distance] = (byte) random.nextInt();
            }
            Fragment fragment = new RandomFragments(random, table).everyColumn(round % 3);
            reasons.addAll(OrcTestFile.scan(damaged, fragment).handBacks);
        }
        assertThat(reasons).contains(Reason.CORRUPT_FILE).doesNotContain(Reason.INTERNAL_ERROR);
    }

    /** Shapes that lead the writer to each of its encodings: repeats, steps, drifts, and noise with rare outliers. */
    private static Supplier<Object> values(Type type, RandomTable source, Random random) {
        int[] calls = {0};
        long[] state = {0, 0, 0};
        return () -> {
            if (calls[0]++ % 600 == 0) {
                state[0] = random.nextLong() >> (8 + random.nextInt(56));
                state[1] = random.nextInt(5);
                state[2] = 1L + random.nextInt(50);
            }
            int bits = (int) state[2];
            long noise = random.nextLong() >>> (Long.SIZE - bits);
            state[0] += state[1] == 0 ? bits : state[1] == 1 ? -noise : 0;
            long outlier = random.nextInt(60) == 0 ? noise << 10 : noise & 15;
            long number = state[0] + (state[1] == 2 ? noise : state[1] == 3 ? outlier : 0);
            return switch (type.getKind()) {
                case INT64 -> BigInteger.valueOf(number);
                case INT32 -> BigInteger.valueOf(number % Integer.MAX_VALUE);
                // The last second before 1970 cannot be stored.
                case LOCAL_TIMESTAMP -> BigInteger.valueOf(number % (1L << 50) + (number < 0 ? -1_000_000 : 0));
                case DECIMAL ->
                    BigInteger.valueOf(number)
                            .multiply(BigInteger.TEN.pow(random.nextInt(bits) / 2))
                            .remainder(BigInteger.TEN.pow(type.getPrecision()));
                case BINARY -> source.value(Types.STRING, bits);
                default -> source.value(type, bits);
            };
        };
    }

    private static byte[] write(RandomTable table, int rowsPerStripe) {
        String schema = RandomTable.FIELDS.stream()
                .map(field -> field.name() + ":" + declaration(field.type()))
                .collect(Collectors.joining(",", "struct<", ">"));
        String filtered = table.pick(List.of("", "tiny,small,number,big,day,price,text,code"));
        return OrcTestFile.write(
                schema,
                table.rows,
                rowsPerStripe,
                options -> randomLayout(options.bloomFilterColumns(filtered), table));
    }

    private static String declaration(Type type) {
        return switch (type.getKind()) {
            case INT8 -> "tinyint";
            case INT16 -> "smallint";
            case INT32 -> "int";
            case INT64 -> "bigint";
            case FLOAT32 -> "float";
            case FLOAT64 -> "double";
            case DECIMAL -> "decimal(" + type.getPrecision() + "," + type.getScale() + ")";
            case TIMESTAMP -> "timestamp with local time zone";
            case LOCAL_TIMESTAMP -> "timestamp";
            default -> type.getKind().name().toLowerCase(Locale.ROOT);
        };
    }

    private static void randomLayout(OrcFile.WriterOptions options, RandomTable random) {
        OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(
                options.getConfiguration(), random.pick(List.of(0.0, 0.8, 1.0)));
        options.compress(random.pick(List.of(
                        CompressionKind.NONE,
                        CompressionKind.ZLIB,
                        CompressionKind.SNAPPY,
                        CompressionKind.LZO,
                        CompressionKind.LZ4,
                        CompressionKind.ZSTD)))
                .version(random.pick(List.of(OrcFile.Version.V_0_11, OrcFile.Version.V_0_12, OrcFile.Version.V_0_12)))
                .encodingStrategy(random.pick(List.of(OrcFile.EncodingStrategy.values())))
                .rowIndexStride(random.pick(List.of(0, 1_000, 1_003, 10_000)))
                .bufferSize(random.pick(List.of(100, 1_000, 64 << 10)))
                .enforceBufferSize();
    }
}
