package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A new folder in HDFS that a test fills with files and then queries as the view {@code stored}. */
final class ScratchTable {
    private static final AtomicInteger COUNT = new AtomicInteger();

    final String folder = "/scratch/" + COUNT.incrementAndGet();
    private final Session session;
    private final String format;

    ScratchTable(Session session, String format) {
        this.session = session;
        this.format = format;
    }

    /** Adds a file of these expressions over an {@code id} from 0 to 99. */
    ScratchTable write(String... columns) {
        return write(session.spark().range(0, 100, 1, 1).selectExpr(columns));
    }

    ScratchTable writeQuery(String sql) {
        return write(session.spark().sql(sql).coalesce(1));
    }

    ScratchTable write(Dataset<Row> rows) {
        rows.write().mode("append").format(format).save(folder);
        return this;
    }

    /** Adds a file that Spark would not write. */
    ScratchTable writeWithOrcCore(String schema, boolean proleptic, Consumer<VectorizedRowBatch> fill)
            throws IOException {
        TypeDescription root = TypeDescription.fromString(schema);
        OrcFile.WriterOptions options =
                OrcFile.writerOptions(hadoop()).setSchema(root).setProlepticGregorian(proleptic);
        try (Writer writer = OrcFile.createWriter(newFile(), options)) {
            VectorizedRowBatch batch = root.createRowBatch();
            fill.accept(batch);
            writer.addRowBatch(batch);
        }
        return this;
    }

    ScratchTable writeNoBytes() throws IOException {
        Path file = newFile();
        file.getFileSystem(hadoop()).create(file).close();
        return this;
    }

    void readAs(String schema) {
        session.spark().read().schema(schema).format(format).load(folder).createOrReplaceTempView("stored");
    }

    /** Options for Parquet's writer. Spark 3.5's has no limit on rows, but ends a full group whenever it checks. */
    static Map<String, String> rowGroupsOf(int rows) {
        return Map.of(
                "parquet.block.size", "1",
                "parquet.page.size.row.check.min", Integer.toString(rows),
                "parquet.page.size.row.check.max", Integer.toString(rows));
    }

    /** Checks that the answer is stock Spark's, has rows, and came wholly from agents. */
    static Run assertAllPushed(Session session, String query) {
        Run run = session.compare(query).assertServed();
        assertThat(run.plan().toString()).doesNotContain("NotPushed");
        assertThat(run.result().rows()).isNotEmpty();
        return run;
    }

    private Path newFile() {
        return new Path(folder, "file-" + COUNT.incrementAndGet());
    }

    private Configuration hadoop() {
        return session.spark().sparkContext().hadoopConfiguration();
    }
}
