package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.function.Supplier;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.ExplainMode;

/** Runs queries with Sluice and without, under otherwise equal settings. */
record Session(SparkSession spark) {
    private static final String MODE = "spark.sluice.mode";

    /** Takes keys and values in turn. */
    Session set(String... settings) {
        for (int i = 0; i < settings.length; i += 2) {
            spark.conf().set(settings[i], settings[i + 1]);
        }
        return this;
    }

    Run run(String sql) {
        return Run.of(spark.sql(sql));
    }

    Run runStock(String sql) {
        return withSluiceOff(() -> run(sql));
    }

    /** Runs the query with Sluice, having checked that the rows, in any order, and the types are stock Spark's. */
    Run compare(String sql) {
        return compare(sql, false);
    }

    Run compare(String sql, boolean ordered) {
        Run stock = runStock(sql);
        return run(sql).assertSameAs(stock, ordered);
    }

    void assertSameError(String sql) {
        String stock = withSluiceOff(() -> errorCondition(sql));
        assertThat(errorCondition(sql)).isEqualTo(stock);
    }

    boolean isSpark3() {
        return spark.version().startsWith("3.");
    }

    String explain(String sql) {
        return explain(sql, "simple");
    }

    String explain(String sql, String mode) {
        return spark.sql(sql).queryExecution().explainString(ExplainMode.fromString(mode));
    }

    @SuppressWarnings("deprecation") // Spark 3.5 has no getCondition.
    private String errorCondition(String sql) {
        Throwable error = catchThrowable(() -> run(sql));
        assertThat(error).isInstanceOf(SparkThrowable.class);
        return ((SparkThrowable) error).getErrorClass();
    }

    <T> T withSluiceOff(Supplier<T> action) {
        String mode = spark.conf().get(MODE);
        spark.conf().set(MODE, "off");
        try {
            return action.get();
        } finally {
            spark.conf().set(MODE, mode);
        }
    }
}
