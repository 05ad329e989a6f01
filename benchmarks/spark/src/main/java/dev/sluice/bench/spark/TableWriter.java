package dev.sluice.bench.spark;

import dev.sluice.bench.runner.Engine.Format;
import dev.sluice.bench.runner.RunnerServer;
import dev.sluice.bench.suite.GeneratedTable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes a generated table with Spark's default writer: one task per file, and no sorting. */
final class TableWriter {
    private static final int ROWS_PER_REPORT = 10_000;

    private TableWriter() {}

    static void write(SparkSession spark, GeneratedTable table, Format format, Path path) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        StructType schema = StructType.fromDDL(String.join(", ", table.columns()));
        List<Integer> files = IntStream.range(0, table.filesPerFolder()).boxed().toList();
        for (int index = 0; index < table.folders().size(); index++) {
            int folder = index;
            JavaRDD<Row> rows =
                    context.parallelize(files, files.size()).flatMap(file -> reporting(table.rows(folder, file)));
            spark.createDataFrame(rows, schema)
                    .write()
                    .format(format.name())
                    .save(new Path(path, table.folders().get(folder)).toString());
        }
    }

    private static Iterator<Row> reporting(Iterator<List<@Nullable Object>> rows) {
        return new Iterator<>() {
            private long count;

            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public Row next() {
                if (++count % ROWS_PER_REPORT == 0) {
                    RunnerServer.reportRows(ROWS_PER_REPORT);
                }
                return RowFactory.create(rows.next().toArray());
            }
        };
    }
}
