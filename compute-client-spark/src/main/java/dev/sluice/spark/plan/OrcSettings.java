package dev.sluice.spark.plan;

import static dev.sluice.spark.plan.ScanSettings.declineIf;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Matching;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.UnitAnchor;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;

/** The settings of Spark's native ORC readers. */
final class OrcSettings implements FormatSettings {
    private final ScanSettings settings;
    private final SQLConf conf;

    OrcSettings(ScanSettings settings, SQLConf conf) {
        this.settings = settings;
        this.conf = conf;
    }

    @Override
    public void requireSupported() throws DeclinedException {
        if (settings.readsType(DataTypes.TimestampType)) {
            // ORC stores the writer's clock, and the instant that Spark makes of it depends on the executor's zone.
            throw new DeclinedException(Reason.UNSUPPORTED_TYPE, "timestamp in ORC");
        }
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

    /** Spark rebases every early ORC date, whatever the footer says. Widening is Apache ORC's, so both readers do it. */
    @Override
    public ReadOptions.Builder readOptions() {
        return ReadOptions.newBuilder()
                .setIgnoreStatistics(!conf.orcFilterPushDown())
                .setEarlyDates(EarlyDates.EARLY_DATES_HAND_BACK)
                .setWidening(true)
                .setRefuseClockReadings(true)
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
}
