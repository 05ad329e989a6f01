package dev.sluice.spark.plan;

import static dev.sluice.spark.plan.ScanSettings.declineIf;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Matching;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.UnitAnchor;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.internal.SQLConf;

/** The settings of Spark's native ORC readers. */
final class OrcSettings implements FormatSettings {
    private final ScanSettings settings;
    private final FileSourceScanExec scan;
    private final SQLConf conf;

    OrcSettings(ScanSettings settings, FileSourceScanExec scan, SQLConf conf) {
        this.settings = settings;
        this.scan = scan;
        this.conf = conf;
    }

    @Override
    public void requireSupported() throws DeclinedException {
        declineIf(settings.hasHadoopSetting("orc.key.provider", "orc.encrypt", "orc.mask"), "ORC encryption");
        declineIf(
                settings.isHadoopSetting("orc.skip.corrupt.data", "true")
                        || settings.isHadoopSetting("hive.exec.orc.skip.corrupt.data", "true"),
                "orc.skip.corrupt.data");
        declineIf(
                settings.isHadoopSetting("orc.tolerate.missing.schema", "false")
                        || settings.isHadoopSetting("hive.exec.orc.tolerate.missing.schema", "false"),
                "orc.tolerate.missing.schema");
        declineIf(settings.hasHadoopSetting("orc.force.positional.evolution.level"), "nested fields by position");
    }

    /** Widening is Apache ORC's, so both readers do it. */
    @Override
    public ReadOptions.Builder readOptions() {
        return ReadOptions.newBuilder()
                .setIgnoreStatistics(!conf.orcFilterPushDown())
                .setEarlyDates(earlyDates())
                .setWidening(true)
                .setBasicTypesOnly(true)
                .setMaxPositionalColumns(scan.relation().dataSchema().size())
                .setMatching(
                        settings.isHadoopSetting("orc.force.positional.evolution", "true")
                                ? Matching.MATCHING_BY_POSITION
                                : Matching.MATCHING_BY_POSITION_IF_UNNAMED);
    }

    @Override
    public FileFormat format() {
        return FileFormat.ORC;
    }

    @Override
    public UnitAnchor anchor() {
        return UnitAnchor.STRIPE_START;
    }

    /** Spark rebases what Apache ORC gives it, even if that was told to give proleptic values. */
    private EarlyDates earlyDates() {
        if (settings.isHadoopSetting("orc.proleptic.gregorian", "true")) {
            return EarlyDates.EARLY_DATES_HAND_BACK;
        }
        return settings.isHadoopSetting("orc.proleptic.gregorian.default", "true")
                ? EarlyDates.EARLY_DATES_ASSUME_PROLEPTIC
                : EarlyDates.EARLY_DATES_ASSUME_HYBRID;
    }
}
