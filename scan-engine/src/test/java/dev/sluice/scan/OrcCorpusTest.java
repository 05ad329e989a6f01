package dev.sluice.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Types;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Other writers' files, from the folder in -Dsluice.corpus, against orc-core's reader. */
@EnabledIfSystemProperty(
        named = "sluice.corpus",
        matches = ".+",
        disabledReason = "set -Dsluice.corpus to a folder of format test files")
class OrcCorpusTest {
    /** Longer files are compared up to here. */
    private static final int MAX_ROWS = 70_000;

    @Test
    void everyFileGivesOrcCoresValuesOrAReason() throws IOException {
        Map<String, Set<Reason>> handedBack = new TreeMap<>();
        List<String> unreadable = new ArrayList<>();
        int readable = 0;
        for (Path path : files()) {
            String name = path.getFileName().toString();
            List<OrcCoreReader.Stored> columns;
            try {
                columns = OrcCoreReader.read(path, MAX_ROWS);
            } catch (IOException e) {
                unreadable.add(name);
                continue;
            }
            readable += columns.isEmpty() ? 0 : 1;
            byte[] file = Files.readAllBytes(path);
            for (OrcCoreReader.Stored column : columns) {
                check(name, file, column)
                        .forEach(reason -> handedBack
                                .computeIfAbsent(name, key -> new TreeSet<>())
                                .add(reason));
            }
        }
        System.out.printf(
                "Of %d ORC files with columns, these were handed back: %s. orc-core cannot read %s%n",
                readable, handedBack, unreadable);
        // A clock reading from outside UTC has a meaning only in a reader's zone. Spark's CorpusIT counts those files.
        handedBack.values().removeIf(Set.of(Reason.CALENDAR_REBASE)::equals);
        assertThat(readable).isPositive();
        assertThat(handedBack)
                .hasSizeLessThanOrEqualTo(readable / 20)
                .allSatisfy((name, reasons) -> assertThat(reasons).doesNotContain(Reason.INTERNAL_ERROR));
    }

    private static List<Path> files() throws IOException {
        try (var paths = Files.walk(Path.of(System.getProperty("sluice.corpus")))) {
            return paths.filter(path -> path.toString().endsWith(".orc")).toList();
        }
    }

    private static List<Reason> check(String name, byte[] file, OrcCoreReader.Stored stored) {
        FragmentBuilder builder = new FragmentBuilder();
        Expression column = OrcTestFile.column(builder, stored.type(), stored.path());
        Fragment all = builder.project(column).limit(MAX_ROWS).build();
        List<List<Object>> rows =
                stored.values().stream().map(Collections::singletonList).toList();
        List<Fragment> fragments = new ArrayList<>(List.of(all));
        filters(column, stored.values())
                .forEach(filter ->
                        fragments.add(all.toBuilder().addFilters(filter).build()));
        for (Fragment fragment : fragments) {
            List<List<Object>> expected = Reference.run(fragment, rows);
            boolean cut = rows.size() == MAX_ROWS && !expected.isEmpty();
            if (rows.size() < MAX_ROWS || cut) {
                ScanResult result = OrcTestFile.scan(
                        file,
                        fragment.toBuilder()
                                .setLimit(cut ? expected.size() : MAX_ROWS)
                                .build());
                if (!result.handBacks.isEmpty()) {
                    return result.handBacks;
                }
                assertThat(result.rows.equals(expected))
                        .as("%s: %s", name, fragment)
                        .isTrue();
            }
        }
        return List.of();
    }

    private static List<Expression> filters(Expression column, List<Object> values) {
        List<Expression> filters = new ArrayList<>(List.of(Expressions.call(Function.IS_NULL, Types.BOOLEAN, column)));
        List<Function> comparisons = List.of(Function.LESS, Function.EQUAL, Function.GREATER, Function.EQUAL);
        for (int step = 0; step < comparisons.size() && !values.isEmpty(); step++) {
            Object value = values.get((values.size() - 1) * (step + 1) / comparisons.size());
            if (!(value instanceof BigInteger number) || number.bitLength() < Long.SIZE) {
                Expression literal = Expressions.literal(column.getType(), RandomFragments.toValue(value));
                filters.add(Expressions.call(comparisons.get(step), Types.BOOLEAN, column, literal));
            }
        }
        return filters;
    }
}
