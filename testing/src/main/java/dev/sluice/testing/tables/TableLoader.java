package dev.sluice.testing.tables;

import static dev.sluice.testing.tables.TableRows.range;
import static dev.sluice.testing.tables.TableRows.row;
import static java.util.function.UnaryOperator.identity;

import dev.sluice.testing.cluster.ClusterLayout;
import dev.sluice.testing.hdfs.Placement;
import dev.sluice.testing.hdfs.Sites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Writes the shared tables into HDFS with parquet-java. It is a process of its own because every engine brings another
 * version of that library. The arguments are a Hadoop configuration folder and a {@link ParquetDialect}.
 */
public final class TableLoader {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    private final DistributedFileSystem hdfs;
    private final Path scratch;
    private final ParquetDialect dialect;

    private TableLoader(DistributedFileSystem hdfs, Path scratch, ParquetDialect dialect) {
        this.dialect = dialect;
        this.hdfs = hdfs;
        this.scratch = scratch;
    }

    public static void main(String[] arguments) throws IOException {
        try (FileSystem hdfs = FileSystem.get(Sites.load(Path.of(arguments[0])))) {
            TableLoader loader = new TableLoader(
                    (DistributedFileSystem) hdfs,
                    Files.createTempFile("table", null),
                    ParquetDialect.valueOf(arguments[1]));
            loader.loadItems();
            loader.loadAwkwardValues();
            loader.loadEvolved();
            loader.loadEvents();
        }
    }

    private void loadItems() throws IOException {
        load(SharedTable.ITEMS, TableRows.items(12_000), 1, identity());
        List<List<@Nullable Object>> rows = TableRows.items(4_000);
        load(
                SharedTable.ITEMS_PLAIN,
                rows,
                2,
                writer -> writer.withDictionaryEncoding(false).withCompressionCodec(CompressionCodecName.UNCOMPRESSED));
        load(
                SharedTable.ITEMS_V2,
                rows,
                3,
                writer -> writer.withWriterVersion(WriterVersion.PARQUET_2_0)
                        .withCompressionCodec(
                                dialect == ParquetDialect.LEGACY
                                        ? CompressionCodecName.SNAPPY
                                        : CompressionCodecName.ZSTD));
        load(SharedTable.ITEMS_GZIP, rows, 3, writer -> writer.withCompressionCodec(CompressionCodecName.GZIP));
    }

    private void loadAwkwardValues() throws IOException {
        load(SharedTable.EXTREMES, TableRows.extremes(), 3, identity());
        load(SharedTable.BROKEN_TEXT, TableRows.brokenText(), 3, identity());
        load(SharedTable.PEOPLE, TableRows.people(), 3, identity());
        load(SharedTable.PHRASES, TableRows.phrases(), 3, identity());
        load(SharedTable.EARLY_DATES, TableRows.earlyDates(), 3, writer -> writer.withRowGroupRowCountLimit(3));
    }

    private void loadEvolved() throws IOException {
        SharedTable table = SharedTable.EVOLVED;
        List<String> older = table.columns().subList(0, 2);
        List<String> shouted = List.of("LABEL string", "Score int", "ID int");
        load(table, range(0, 300, id -> row(id, id % 10, "label-" + id % 4)), 3, identity());
        write(table.path() + "/older", older, range(300, 600, id -> row(id, id % 10)), 3, identity());
        write(table.path() + "/shouted", shouted, range(600, 900, id -> row("label-" + id % 4, 7, id)), 3, identity());
        write(table.path() + "/empty", table.columns(), List.of(), 3, identity());
    }

    private void loadEvents() throws IOException {
        SharedTable table = SharedTable.EVENTS;
        int rowsPerFile = 1_500;
        int firstId = 0;
        for (String day : List.of("20200708", "20200709", "20200710", NULL_PARTITION)) {
            for (String region : List.of("1", day.equals("20200710") ? NULL_PARTITION : "2")) {
                String file = table.path() + "/pt_d=" + day + "/region=" + region + "/data";
                write(file, table.columns(), TableRows.events(firstId, rowsPerFile), 1, identity());
                firstId += rowsPerFile;
            }
        }
        List<String> weekdays = List.of("Wednesday", "Thursday", "Friday");
        load(SharedTable.CALENDAR, range(0, 3, day -> row("" + (20200708 + day), weekdays.get(day))), 3, identity());
    }

    private void load(
            SharedTable table,
            List<List<@Nullable Object>> rows,
            int replication,
            UnaryOperator<ExampleParquetWriter.Builder> options)
            throws IOException {
        write(table.path() + "/data", table.columns(), rows, replication, options);
    }

    private void write(
            String file,
            List<String> columns,
            List<List<@Nullable Object>> rows,
            int replication,
            UnaryOperator<ExampleParquetWriter.Builder> options)
            throws IOException {
        MessageType schema = ParquetRows.schema(columns, dialect);
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new LocalOutputFile(scratch))
                .withConf(hdfs.getConf())
                .withType(schema)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupRowCountLimit(TableRows.ITEMS_PER_ROW_GROUP)
                .withPageRowCountLimit(200)
                .withDictionaryPageSize(2_048);
        try (ParquetWriter<Group> writer = options.apply(builder).build()) {
            for (List<@Nullable Object> values : rows) {
                writer.write(ParquetRows.row(schema, values));
            }
        }
        // A local file is not padded to block boundaries, so its row groups straddle them.
        Placement.write(
                hdfs,
                new org.apache.hadoop.fs.Path(file + ".parquet"),
                Files.readAllBytes(scratch),
                ClusterLayout.SMALL_BLOCK_SIZE,
                replication);
    }
}
