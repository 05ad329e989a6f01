package dev.sluice.testing.presto;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One schema in the folder of Presto's file metastore. Presto refuses to create a table on HDFS in it, but reads and writes one that is
 * there, so tables are written here directly.
 */
public final class FileMetastore {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SCHEMA_FILE = ".prestoSchema";

    public enum Format {
        ORC("org.apache.hadoop.hive.ql.io.orc.", "OrcSerde", "OrcInputFormat", "OrcOutputFormat"),
        PARQUET(
                "org.apache.hadoop.hive.ql.io.parquet.",
                "serde.ParquetHiveSerDe",
                "MapredParquetInputFormat",
                "MapredParquetOutputFormat");

        private final String serde;
        private final String input;
        private final String output;

        Format(String inPackage, String serde, String input, String output) {
            this.serde = inPackage + serde;
            this.input = inPackage + input;
            this.output = inPackage + output;
        }
    }

    private final Path root;
    private final Path folder;

    /** Adds a schema to the metastore in that folder. Tables go into it. */
    public FileMetastore(Path root, String schema) throws IOException {
        this.root = root.toAbsolutePath();
        folder = this.root.resolve(schema);
        write(folder, Map.of("ownerName", "root", "ownerType", "USER", "parameters", Map.of()));
    }

    /** The catalog properties for this metastore, and for a Hive connector that calls no cloud service. */
    public Map<String, String> catalogProperties() {
        return Map.of(
                "hive.metastore",
                "file",
                "hive.metastore.catalog.dir",
                root.toUri().toString(),
                "hive.s3.use-instance-credentials",
                "false");
    }

    /** Adds an external table. A column is its name, a space and its type as Hive spells it. */
    public void addTable(
            String name, List<String> columns, List<String> partitionColumns, Format format, String location)
            throws IOException {
        addTable(name, columns, partitionColumns, format, location, Map.of());
    }

    /** The overrides replace top-level entries of the table's description, such as {@code bucketProperty}. */
    public void addTable(
            String name,
            List<String> columns,
            List<String> partitionColumns,
            Format format,
            String location,
            Map<String, ?> overrides)
            throws IOException {
        Map<String, Object> table = storage(format, location);
        table.putAll(Map.of(
                "owner",
                "root",
                "tableType",
                "EXTERNAL_TABLE",
                "dataColumns",
                described(columns),
                "partitionColumns",
                described(partitionColumns)));
        table.putAll(overrides);
        write(folder.resolve(name), table);
    }

    /** The name is as in {@code day=20200709/region=1}. */
    public void addPartition(
            String table, String name, List<String> columns, Format format, String location, Map<String, ?> overrides)
            throws IOException {
        Map<String, Object> partition = storage(format, location);
        partition.put("columns", described(columns));
        partition.putAll(overrides);
        write(folder.resolve(table).resolve(name), partition);
    }

    private static Map<String, Object> storage(Format format, String location) {
        return new HashMap<>(Map.of(
                "storageFormat",
                        Map.of("serDe", format.serde, "inputFormat", format.input, "outputFormat", format.output),
                "externalLocation", location,
                "parameters", Map.of(),
                "serdeParameters", Map.of(),
                "storageParameters", Map.of(),
                "columnStatistics", Map.of()));
    }

    private static List<Map<String, String>> described(List<String> columns) {
        return columns.stream()
                .map(column -> column.split(" ", 2))
                .map(parts -> Map.of(
                        "name",
                        parts[0],
                        "type",
                        parts[1].toLowerCase(Locale.ROOT).replace(" ", "")))
                .toList();
    }

    private static void write(Path owner, Map<String, ?> description) throws IOException {
        // Hadoop's checksum of an earlier description would no longer match.
        Files.deleteIfExists(owner.resolve("." + SCHEMA_FILE + ".crc"));
        JSON.writeValue(Files.createDirectories(owner).resolve(SCHEMA_FILE).toFile(), description);
    }
}
