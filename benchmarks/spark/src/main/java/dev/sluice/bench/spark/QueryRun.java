package dev.sluice.bench.spark;

import dev.sluice.bench.runner.Answer;
import dev.sluice.bench.runner.ScanReport;
import dev.sluice.testing.cases.QueryResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Runs a query when it is constructed, and gathers the rest later, off the clock. */
final class QueryRun {
    private final String sql;
    private @Nullable Dataset<Row> query;
    private List<Row> rows = List.of();
    private @Nullable String error;

    QueryRun(SparkSession spark, String sql) {
        this.sql = sql;
        try {
            query = spark.sql(sql);
            rows = query.collectAsList();
        } catch (Exception e) {
            error = Failures.rootCause(e);
        }
    }

    Answer answer() {
        List<ScanReport> scans = List.of();
        List<String> types = List.of();
        if (query != null && error == null) {
            scans = PlanScans.in(query.queryExecution().executedPlan());
            types = Arrays.stream(query.schema().fields())
                    .map(field -> field.dataType().sql())
                    .toList();
        }
        QueryResult result =
                new QueryResult(types, rows.stream().map(QueryRun::values).toList());
        return new Answer(sql, result, error, scans);
    }

    private static List<@Nullable Object> values(Row row) {
        List<@Nullable Object> values = new ArrayList<>(row.size());
        for (int column = 0; column < row.size(); column++) {
            values.add(row.get(column));
        }
        return values;
    }
}
