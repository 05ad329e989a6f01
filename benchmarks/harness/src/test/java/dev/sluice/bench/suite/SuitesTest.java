package dev.sluice.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.bench.BenchException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SuitesTest {
    @Test
    void theLogSearchKeepsAboutOneRowInAThousand() {
        LogTable table = new LogTable(400_000);
        List<List<Object>> rows = new ArrayList<>();
        for (int file = 0; file < table.filesPerFolder(); file++) {
            table.rows(0, file).forEachRemaining(row -> rows.add(List.copyOf(row.subList(0, 3))));
        }

        assertThat(table.columns().size() + table.partitionColumns().size()).isEqualTo(30);
        assertThat(table.rows(0, 0).next()).hasSameSizeAs(table.columns());
        assertThat(rows.stream().map(row -> row.get(0)).distinct().count()).isEqualTo(200_000);
        assertThat(rows.stream().map(row -> row.get(1)).distinct().count()).isEqualTo(40);
        assertThat(rows.stream()
                        .filter(row -> row.get(1).equals("11") && row.get(2).equals("20200709"))
                        .count())
                .isBetween(150L, 250L);
    }

    @Test
    void tpchFollowsTheSpecificationAtAnyScale() {
        Suite suite = TpchSuite.at(2);
        assertThat(suite.queries()).hasSize(22);
        assertThat(suite.query("11").sql()).contains("* 0.00005");
        assertThat(new TpchData("lineitem", 2).columns()).contains("l_quantity decimal(15,2)", "l_shipdate date");
    }

    @Test
    void onlyTheTablesOfTheChosenQueriesAreMade() {
        Suite suite = TpchSuite.at(1).plus(LogsSuite.at(1));
        assertThat(suite.only(List.of()).tables()).hasSize(9);
        assertThat(suite.only(List.of("q11", "day")).tables())
                .extracting(GeneratedTable::name)
                .containsExactlyInAnyOrder("partsupp", "supplier", "nation", "logs");
    }

    @Test
    void anUnknownQueryNamesTheKnownOnes() {
        assertThatExceptionOfType(BenchException.class)
                .isThrownBy(() -> LogsSuite.at(1).query("q1"))
                .withMessageContaining("day, all-days");
    }
}
