package dev.sluice.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.sluice.testing.cases.QueryResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** Other writers' files, from the folder in -Dsluice.corpus. Stock Spark decides which of them count. */
@EnabledIfSystemProperty(
        named = "sluice.corpus",
        matches = ".+",
        disabledReason = "set -Dsluice.corpus to a folder of format test files")
@ExtendWith(Testbed.Resolver.class)
final class CorpusIT {
    private static final Set<String> SUPPORTED = Set.of(
            "boolean",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "float",
            "double",
            "date",
            "timestamp",
            "timestamp_ntz",
            "string",
            "binary");

    private final Session session;

    CorpusIT(Testbed testbed) {
        // Compiling code for each file's schema would take longer than reading the file.
        session = testbed.session("spark.sql.codegen.wholeStage", "false", "spark.sql.adaptive.enabled", "false");
    }

    @Test
    void givesStocksAnswersAndServesNineteenFilesInTwenty() throws IOException {
        Map<String, Set<String>> notServed = new TreeMap<>();
        Map<String, String> notCounted = new TreeMap<>();
        List<Path> files = files();
        for (Path file : files) {
            String name = file.getFileName().toString();
            String location = upload(file);
            String query;
            Run stock;
            try {
                query = digestOfSupportedColumns(location);
                stock = session.runStock(query);
            } catch (Exception e) {
                notCounted.put(
                        name,
                        ExceptionUtils.getRootCauseMessage(e)
                                .lines()
                                .findFirst()
                                .orElse(""));
                continue;
            }
            Run run = session.run(query);
            assertThat(run.result().differenceFrom(stock.result(), false))
                    .as(name)
                    .isEmpty();
            boolean hasRows = !stock.result().rows().get(0).get(0).equals("0");
            if (!run.handedBack().isEmpty() || (hasRows && run.metric("unitsServed") == 0)) {
                notServed.put(name, run.handedBack().keySet());
            }
        }
        int counted = files.size() - notCounted.size();
        System.out.printf(
                "Served %d of %d files, all but %s. Not counted: %s%n",
                counted - notServed.size(), counted, notServed, notCounted);
        assertThat(counted).isGreaterThan(files.size() / 2);
        assertThat(notServed).hasSizeLessThanOrEqualTo(counted / 20);
        assertThat(notServed.values()).noneMatch(reasons -> reasons.contains("internal_error"));
    }

    /** Spark 2.4.5 wrote the hybrid calendar and did not yet name itself in the footer. */
    @Test
    void rebasesInt96AndTheOtherFormsEachByTheirOwnMode() throws IOException {
        List<Path> files = files().stream()
                .filter(file -> file.toString().contains("_v2_4_5"))
                .toList();
        assumeThat(files).isNotEmpty();
        for (Path file : files) {
            String query = digestOfSupportedColumns(upload(file));
            Set<QueryResult> answers = new HashSet<>();
            for (List<String> modes : List.of(List.of("LEGACY", "CORRECTED"), List.of("CORRECTED", "LEGACY"))) {
                session.spark().conf().set("spark.sql.parquet.datetimeRebaseModeInRead", modes.get(0));
                session.spark().conf().set("spark.sql.parquet.int96RebaseModeInRead", modes.get(1));
                answers.add(session.compare(query).assertServed().result());
            }
            assertThat(answers).as("%s", file).hasSize(2);
        }
    }

    /** Agents have no such hash, so every value of every row crosses to Spark. */
    private String digestOfSupportedColumns(String location) {
        Dataset<Row> file = session.spark()
                .read()
                .format(location.substring(location.lastIndexOf('.') + 1))
                .load(location);
        file.createOrReplaceTempView("corpus_file");
        List<String> columns = supportedColumns("", file.schema()).toList();
        if (columns.isEmpty()) {
            throw new IllegalArgumentException("no column of a supported type");
        }
        List<String> aliases = IntStream.range(0, columns.size())
                .mapToObj(index -> "c" + index)
                .toList();
        String values =
                aliases.stream().map(name -> name + ", isnull(" + name + ")").collect(joining(", "));
        return "SELECT count(*), sum(hash(%s)) FROM (SELECT /*+ COALESCE(1) */ %s FROM corpus_file) AS file(%s)"
                .formatted(values, String.join(", ", columns), String.join(", ", aliases));
    }

    private static Stream<String> supportedColumns(String prefix, StructType struct) {
        return Stream.of(struct.fields()).flatMap(field -> supportedColumns(prefix, field));
    }

    private static Stream<String> supportedColumns(String prefix, StructField field) {
        String name = prefix + "`" + field.name() + "`";
        DataType type = field.dataType();
        if (type instanceof StructType struct) {
            return supportedColumns(name + ".", struct);
        }
        return type instanceof DecimalType || SUPPORTED.contains(type.simpleString()) ? Stream.of(name) : Stream.of();
    }

    private String upload(Path file) throws IOException {
        org.apache.hadoop.fs.Path target = new org.apache.hadoop.fs.Path("/corpus/" + file.getFileName());
        FileSystem hdfs = target.getFileSystem(session.spark().sparkContext().hadoopConfiguration());
        try (var out = hdfs.create(target)) {
            Files.copy(file, out);
        }
        return target.toString();
    }

    private static List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(Path.of(System.getProperty("sluice.corpus")))) {
            return all.filter(path -> path.toString().matches(".*\\.(parquet|orc)"))
                    .sorted()
                    .toList();
        }
    }
}
