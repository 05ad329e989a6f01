package dev.sluice.hive;

import dev.sluice.testing.cases.RandomSql;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("long")
@ExtendWith(Testbed.Resolver.class)
final class RandomQueriesIT {
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("sluice.random.queries", 10));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void givesTheStockAnswer(int seed, Testbed testbed) {
        String sql = new RandomSql(
                        seed, new RandomSql.Dialect(List.of("(NOT %s)"), List.of("abs(%s)"), List.of("trim(%s)")))
                .query();
        SqlClient hive = testbed.use(seed % 2 == 0 ? "orc" : "parquet", sql);
        // With its 64-bit decimals Hive multiplies a wide decimal by the wrong column, and disagrees with its own row
        // mode.
        Run stock = hive.runStock(sql, "hive.vectorized.input.format.supports.enabled=none");
        hive.run(sql).assertSameAs(stock, false).assertServed().assertPushed("PushedAggregates");
    }
}
