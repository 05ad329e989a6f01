package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.hadoop.HadoopSettings;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** How Spark would read a scan's files: whether an agent reads them the same way, and with which options. */
final class ScanSettings {
    private static final List<String> DECRYPTION_SETTINGS =
            Arrays.asList("parquet.crypto.factory.class", "parquet.encryption.kms.client.class");

    private final FileSourceScanExec scan;
    private final HadoopFsRelation relation;
    private final SQLConf conf;

    ScanSettings(FileSourceScanExec scan) {
        this.scan = scan;
        relation = scan.relation();
        conf = relation.sparkSession().sessionState().conf();
    }

    static ClientSettings clientSettings(SQLConf conf) {
        return new ClientSettings("spark.", key -> conf.getConfString(key, null));
    }

    void requireSupported() throws DeclinedException {
        // Table formats subclass Parquet's to apply deletes and column mappings.
        if (relation.fileFormat().getClass() != ParquetFileFormat.class) {
            throw new DeclinedException(
                    Reason.UNSUPPORTED_FORMAT, relation.fileFormat().getClass().getSimpleName());
        }
        List<Path> roots = toJava(relation.location().rootPaths());
        if (!roots.isEmpty() && roots.stream().noneMatch(root -> HadoopSettings.mayBeHdfs(root.toUri()))) {
            throw new DeclinedException(Reason.NOT_HDFS, roots.get(0).toUri().getScheme() + " file system");
        }
        if (HadoopSettings.isSecure(this::hadoopSetting)) {
            throw new DeclinedException(Reason.SECURE_CLUSTER, "tokens are not sent in clear");
        }
        requireSameColumns();
        declineIf(scan.logicalLink().exists(logical -> logical.isStreaming()), "streaming");
        declineIf(scan.outputPartitioning() == SinglePartition$.MODULE$, "single-partition scan");
        declineIf(new FileSourceOptions(relation.options()).ignoreCorruptFiles(), "ignoreCorruptFiles");
        declineIf(isHadoopSetting("parquet.page.verify-checksum.enabled", "true"), "page checksums");
        declineIf(DECRYPTION_SETTINGS.stream().anyMatch(key -> hadoopSetting(key) != null), "Parquet encryption");
    }

    ReadOptions readOptions() {
        boolean trustsStatistics = conf.parquetFilterPushDown()
                && conf.parquetFilterPushDownDate()
                && conf.parquetFilterPushDownDecimal()
                && !isHadoopSetting("parquet.filter.stats.enabled", "false");
        return ReadOptions.newBuilder()
                .setCaseSensitive(conf.caseSensitiveAnalysis())
                .setIgnoreStatistics(!trustsStatistics)
                .setEarlyDates(EarlyDates.EARLY_DATES_TRUST_FOOTER)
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
        for (StructField field : scan.requiredSchema().fields()) {
            declineIf(field.name().equals(ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME()), "_metadata columns");
            declineIf(field.getExistenceDefaultValue().isDefined(), "default value of " + field.name());
        }
        declineIf(conf.parquetFieldIdReadEnabled() && ParquetUtils.hasFieldIds(scan.requiredSchema()), "field ids");
    }

    private boolean isHadoopSetting(String key, String value) {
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

    private static void declineIf(boolean condition, String detail) throws DeclinedException {
        if (condition) {
            throw new DeclinedException(Reason.UNSUPPORTED_SCAN, detail);
        }
    }
}
