package dev.sluice.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Other writers' files, from the folder in -Dsluice.corpus, against parquet-java's reader. */
@EnabledIfSystemProperty(
        named = "sluice.corpus",
        matches = ".+",
        disabledReason = "set -Dsluice.corpus to a folder of format test files")
class ParquetCorpusTest {
    @Test
    void everyFileGivesTheReferenceValuesOrAReason() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(Path.of(System.getProperty("sluice.corpus")))) {
            files = all.filter(path -> path.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
        Map<String, Set<Reason>> handedBack = new TreeMap<>();
        int readable = 0;
        for (Path path : files) {
            List<ParquetJavaReader.Values> columns = ParquetJavaReader.read(path);
            readable += columns.isEmpty() ? 0 : 1;
            for (ParquetJavaReader.Values column : columns) {
                byte[] file = withoutCalendarKeys(Files.readAllBytes(path));
                for (Reason reason : check(path, file, column)) {
                    handedBack
                            .computeIfAbsent(path.getFileName().toString(), name -> new TreeSet<>())
                            .add(reason);
                }
            }
        }
        System.out.printf("Of %d readable Parquet files, these were handed back: %s%n", readable, handedBack);
        assertThat(handedBack.values()).noneMatch(reasons -> reasons.contains(Reason.INTERNAL_ERROR));
        assertThat(handedBack).hasSizeLessThanOrEqualTo(readable / 20);
        assertThat(readable).isPositive();
    }

    /** parquet-java gives numbers as stored, so nothing may call for rebasing them. */
    private static byte[] withoutCalendarKeys(byte[] file) {
        return String.valueOf(Fixtures.footer(file).getKey_value_metadata()).contains("org.apache.spark.version")
                ? Fixtures.withFooter(file, FileMetaData::unsetKey_value_metadata)
                : file;
    }

    private static List<Reason> check(Path path, byte[] file, ParquetJavaReader.Values stored) {
        FragmentBuilder builder = new FragmentBuilder()
                .readOptions(ReadOptions.newBuilder()
                        .setCaseSensitive(true)
                        .setEarlyDates(EarlyDates.EARLY_DATES_ASSUME_PROLEPTIC)
                        .setEarlyInt96(EarlyDates.EARLY_DATES_ASSUME_PROLEPTIC)
                        .build());
        Type type = stored.type();
        Expression column = builder.column(
                stored.path().stream()
                        .map(name -> PathStep.newBuilder().setName(name).build())
                        .toList(),
                type);
        Fragment all = builder.project(column).build();
        List<List<Object>> rows =
                stored.values().stream().map(value -> Arrays.asList(value)).toList();

        List<Fragment> fragments = new ArrayList<>(List.of(all));
        fragments.add(all.toBuilder()
                .addFilters(Expressions.call(Function.IS_NULL, Types.BOOLEAN, column))
                .build());
        for (int row = 0; row < rows.size(); row += 1 + rows.size() / 4) {
            Object value = stored.values().get(row);
            if (!(value instanceof BigInteger number && number.bitLength() >= Long.SIZE)) {
                for (Function comparison : List.of(Function.EQUAL, Function.LESS, Function.GREATER_OR_EQUAL)) {
                    Expression literal = Expressions.literal(type, RandomFragments.toValue(value));
                    fragments.add(all.toBuilder()
                            .addFilters(Expressions.call(comparison, Types.BOOLEAN, column, literal))
                            .build());
                }
            }
        }
        for (Fragment fragment : fragments) {
            ScanResult result = ScanResult.of(file, fragment);
            if (!result.handBacks.isEmpty()) {
                return result.handBacks;
            }
            assertThat(result.rows.equals(Reference.run(fragment, rows)))
                    .as("%s: %s", path, fragment)
                    .isTrue();
        }
        return List.of();
    }
}
