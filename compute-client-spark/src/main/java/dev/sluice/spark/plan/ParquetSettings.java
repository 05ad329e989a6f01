package dev.sluice.spark.plan;

import static dev.sluice.spark.plan.ScanSettings.declineIf;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.spark.translate.TimeZones;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;

/** The settings of Spark's Parquet readers. */
final class ParquetSettings implements FormatSettings {
    private static final List<String> REBASE_MODES = Arrays.asList("CORRECTED", "LEGACY", "EXCEPTION");

    private final ScanSettings settings;
    private final FileSourceScanExec scan;
    private final SQLConf conf;
    private final ParquetOptions parquet;

    ParquetSettings(ScanSettings settings, FileSourceScanExec scan, SQLConf conf) {
        this.settings = settings;
        this.scan = scan;
        this.conf = conf;
        parquet = new ParquetOptions(scan.relation().options(), conf);
    }

    @Override
    public void requireSupported() throws DeclinedException {
        declineIf(conf.parquetFieldIdReadEnabled() && ParquetUtils.hasFieldIds(scan.requiredSchema()), "field ids");
        declineIf(settings.isHadoopSetting("parquet.page.verify-checksum.enabled", "true"), "page checksums");
        declineIf(
                settings.hasHadoopSetting("parquet.crypto.factory.class", "parquet.encryption.kms.client.class"),
                "Parquet encryption");
        declineIf(
                conf.isParquetINT96TimestampConversion() && settings.readsType(DataTypes.TimestampType),
                "int96TimestampConversion");
        declineIf(
                !REBASE_MODES.contains(parquet.datetimeRebaseModeInRead())
                        || !REBASE_MODES.contains(parquet.int96RebaseModeInRead()),
                "an unknown rebase mode");
    }

    @Override
    public ReadOptions.Builder readOptions() {
        boolean trustsStatistics = conf.parquetFilterPushDown()
                && conf.parquetFilterPushDownDate()
                && conf.parquetFilterPushDownTimestamp()
                && conf.parquetFilterPushDownDecimal()
                && conf.parquetFilterPushDownStringPredicate()
                && !settings.isHadoopSetting("parquet.filter.stats.enabled", "false")
                && !settings.isHadoopSetting("parquet.filter.columnindex.enabled", "false")
                && !settings.isHadoopSetting("parquet.filter.dictionary.enabled", "false")
                && !settings.isHadoopSetting("parquet.filter.bloom.enabled", "false");
        ReadOptions.Builder options = ReadOptions.newBuilder()
                .setIgnoreStatistics(!trustsStatistics)
                .setEarlyDates(earlyDates(parquet.datetimeRebaseModeInRead()))
                .setEarlyInt96(earlyDates(parquet.int96RebaseModeInRead()))
                .setWidening(widens());
        if (settings.readsType(DataTypes.TimestampType)) {
            // A footer names the zone of the session that wrote it, and this is the best guess at that.
            TimeZones.addHybridTimestamps(conf.sessionLocalTimeZone(), options);
        }
        return options;
    }

    @Override
    public FileFormat format() {
        return FileFormat.PARQUET;
    }

    @Override
    public UnitAnchor anchor() {
        return UnitAnchor.MIDPOINT;
    }

    /** Under EXCEPTION, Spark raises its error for what is handed back. */
    private static EarlyDates earlyDates(String rebaseMode) {
        switch (rebaseMode) {
            case "CORRECTED":
                return EarlyDates.EARLY_DATES_ASSUME_PROLEPTIC;
            case "LEGACY":
                return EarlyDates.EARLY_DATES_ASSUME_HYBRID;
            default:
                return EarlyDates.EARLY_DATES_TRUST_FOOTER;
        }
    }

    /** The vectorized reader does from Spark 4 on. The other one has rules of its own, and gets such files back. */
    private boolean widens() {
        return !scan.relation().sparkSession().version().startsWith("3.")
                && ParquetUtils.isBatchReadSupportedForSchema(conf, scan.schema());
    }
}
