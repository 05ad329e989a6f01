package dev.sluice.presto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.presto.PrestoClient;
import dev.sluice.testing.presto.Statement;

/** A catalog of Sluice's and its stock twin. */
record Catalogs(PrestoClient stock, PrestoClient sluice) {
    /** Sets a session property for both, as {@link PrestoClient#with} does. */
    Catalogs with(String property, String value) {
        return new Catalogs(stock.with(property, value), sluice.with(property, value));
    }

    Catalogs inMode(String mode) {
        return new Catalogs(stock, sluice.with(".sluice_mode", mode));
    }

    Catalogs as(String user) {
        return new Catalogs(stock.as(user), sluice.as(user));
    }

    /** Runs a query on both, and fails unless it succeeds with the same rows. */
    Run compare(String sql) {
        Run run = compare(sql, sql.contains("ORDER BY"));
        assertThat(run.statement().error()).isNull();
        return run;
    }

    /** Runs a query on both, and fails unless the rows or the errors are the same. */
    Run compare(String sql, boolean ordered) {
        Statement expected = stock.run(sql);
        Run run = new Run(sluice, sql, sluice.run(sql));
        assertThat(run.statement().error()).as(sql).isEqualTo(expected.error());
        if (expected.error() == null) {
            assertThat(run.statement().result().differenceFrom(expected.result(), ordered))
                    .as(() -> sql + "\n" + run.plan())
                    .isEmpty();
        }
        return run;
    }
}
