package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.hadoop.HadoopSettings;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** How Spark would read a scan's files: whether an agent reads them the same way, and with which options. */
final class ScanSettings {
    /** Marks the fields of the struct that Spark reads in place of a variant. Files have no such fields. */
    private static final String VARIANT_FIELD = "__VARIANT_METADATA_KEY";

    private static final String PREFIX = "spark.";

    private final FileSourceScanExec scan;
    private final HadoopFsRelation relation;
    private final SQLConf conf;

    ScanSettings(FileSourceScanExec scan) {
        this.scan = scan;
        relation = scan.relation();
        conf = relation.sparkSession().sessionState().conf();
    }

    /**
     * A job's local property {@code sluice.x} outranks its session's {@code spark.sluice.x}. A local property of the latter
     * name cannot, because Spark overwrites it with the session's value while a query runs.
     */
    static ClientSettings clientSettings(SparkSession session) {
        SparkContext context = session.sparkContext();
        return new ClientSettings(PREFIX, key -> {
            String ofJob = context.getLocalProperty(key.substring(PREFIX.length()));
            return ofJob != null
                    ? ofJob
                    : session.sessionState().conf().getConfString(key, context.getLocalProperty(key));
        });
    }

    PushedScan pushedScan(Fragment fragment, ClientSettings settings) throws DeclinedException {
        FormatSettings format = formatSettings();
        return new PushedScan(fragment, format.format(), format.anchor(), settings, user() + "\n" + table());
    }

    static String user() {
        try {
            return UserGroupInformation.getCurrentUser().getUserName();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String table() {
        return scan.tableIdentifier().isDefined()
                ? scan.tableIdentifier().get().quotedString()
                : relation.location().rootPaths().mkString(",");
    }

    void requireSupported() throws DeclinedException {
        FormatSettings format = formatSettings();
        List<Path> roots = toJava(relation.location().rootPaths());
        if (!roots.isEmpty() && roots.stream().noneMatch(root -> HadoopSettings.mayBeHdfs(root.toUri()))) {
            throw new DeclinedException(Reason.NOT_HDFS, roots.get(0).toUri().getScheme() + " file system");
        }
        if (HadoopSettings.isSecure(this::hadoopSetting)) {
            throw new DeclinedException(Reason.SECURE_CLUSTER, "tokens are not sent in clear");
        }
        requireSameColumns();
        declineIf(scan.logicalLink().exists(logical -> logical.isStreaming()), "streaming");
        declineIf(SinglePartition$.MODULE$.equals(scan.outputPartitioning()), "single-partition scan");
        declineIf(new FileSourceOptions(relation.options()).ignoreCorruptFiles(), "ignoreCorruptFiles");
        format.requireSupported();
    }

    FormatSettings formatSettings() throws DeclinedException {
        // Table formats subclass Spark's to apply deletes and column mappings.
        Class<?> format = relation.fileFormat().getClass();
        if (format == ParquetFileFormat.class) {
            return new ParquetSettings(this, scan, conf);
        }
        if (format == OrcFileFormat.class) {
            return new OrcSettings(this, scan, conf);
        }
        throw new DeclinedException(Reason.UNSUPPORTED_FORMAT, format.getName());
    }

    ReadOptions readOptions() throws DeclinedException {
        return formatSettings()
                .readOptions()
                .setCaseSensitive(conf.caseSensitiveAnalysis())
                .build();
    }

    /** The same that Spark's own reader gets. It is a full copy, so planning does without it. */
    Configuration newHadoopConfiguration() {
        return relation.sparkSession().sessionState().newHadoopConfWithOptions(relation.options());
    }

    /** An agent reads stored columns by name, and a missing one as NULL. */
    private void requireSameColumns() throws DeclinedException {
        int storedAndPartition =
                scan.requiredSchema().size() + relation.partitionSchema().size();
        declineIf(scan.output().size() != storedAndPartition, "_metadata columns");
        for (StructField field : fieldsOf(scan.requiredSchema())) {
            declineIf(field.name().equals(ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME()), "_metadata columns");
            declineIf(field.getExistenceDefaultValue().isDefined(), "default value of " + field.name());
            declineIf(field.metadata().contains(VARIANT_FIELD), "fields of a variant");
        }
    }

    /** At every depth. */
    private static List<StructField> fieldsOf(StructType struct) {
        List<StructField> fields = new ArrayList<>();
        for (StructField field : struct.fields()) {
            fields.add(field);
            if (field.dataType() instanceof StructType) {
                fields.addAll(fieldsOf((StructType) field.dataType()));
            }
        }
        return fields;
    }

    boolean readsType(DataType type) {
        return fieldsOf(scan.requiredSchema()).stream()
                .anyMatch(field -> field.dataType().equals(type));
    }

    boolean hasHadoopSetting(String... keys) {
        return Arrays.stream(keys).anyMatch(key -> hadoopSetting(key) != null);
    }

    boolean isHadoopSetting(String key, String value) {
        String actual = hadoopSetting(key);
        return actual != null && actual.trim().equalsIgnoreCase(value);
    }

    /** In the order of precedence of {@link #newHadoopConfiguration}. */
    private @Nullable String hadoopSetting(String key) {
        Option<String> option = relation.options().get(key);
        if (option.isDefined()) {
            return option.get();
        }
        return conf.getConfString(
                key,
                relation.sparkSession().sparkContext().hadoopConfiguration().get(key));
    }

    static void declineIf(boolean condition, String detail) throws DeclinedException {
        if (condition) {
            throw new DeclinedException(Reason.UNSUPPORTED_SCAN, detail);
        }
    }
}
