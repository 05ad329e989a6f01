package dev.sluice.presto;

import dev.sluice.testing.cases.RandomSql;
import dev.sluice.testing.presto.FileMetastore.Format;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(Testbed.Resolver.class)
final class RandomQueriesIT {
    private static final RandomSql.Dialect PRESTO = new RandomSql.Dialect(
            List.of(
                    "(%s AND ratio * 2 > single + tiny)",
                    "(%s IS DISTINCT FROM flag)",
                    "(%s OR quantity BETWEEN tiny AND small)",
                    "(%s AND note LIKE '%%e_1%%r')",
                    "(%s OR small > 700.5)"),
            List.of(
                    "(%s / 3)",
                    "nullif(%s, 3)",
                    "abs(%s)",
                    "CASE %s WHEN 1 THEN tiny WHEN 12 THEN 5 END",
                    "CAST(%s * 0.5 AS integer)",
                    "day(date_add('day', %s, shipped))"),
            List.of(
                    "replace(%s, 'a', 'aa')",
                    "substr(%s, -3, 2)", "substr(%s, -5)", "split_part(%s, 'a', 2)", "CAST(%s AS varchar(3))"));

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("sluice.random.queries", 10));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void givesTheStockAnswer(int seed, Testbed testbed) {
        String sql = new RandomSql(seed, PRESTO).query();

        testbed.use(seed % 2 == 0 ? Format.ORC : Format.PARQUET, sql)
                .compare(sql)
                .assertServed()
                .assertPlanHas("PushedAggregates");
    }
}
