package dev.sluice.hive.plan;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.hadoop.HadoopSettings;
import dev.sluice.hive.read.StoredFormat;
import dev.sluice.hive.version.Getters;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Reason;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/** The scans that are left to Hive whatever the query does with their rows. */
final class ScanChecks {
    /** Settings of the session or the table under which Hive's readers follow rules that agents do not know. */
    private static final String[][] UNSUPPORTED_SETTINGS = {
        {"parquet.column.index.access", "true"},
        {"parquet.page.verify-checksum.enabled", "true"},
        {"hive.exec.schema.evolution", "false"},
        {"orc.skip.corrupt.data", "true"},
        {"hive.exec.orc.skip.corrupt.data", "true"},
        {"orc.tolerate.missing.schema", "false"},
    };

    private static final String[] ENCRYPTION_SETTINGS = {"orc.encrypt", "orc.mask", "parquet.crypto.factory.class"};

    /** Hive skips batches for them, going by a position in the file that served rows do not have. */
    private static final String[] SKIPPED_LINES = {"skip.header.line.count", "skip.footer.line.count"};

    private static final String SKIP_CONVERSION = "hive.parquet.timestamp.skip.conversion";

    private ScanChecks() {}

    static StoredFormat requireSupported(MapWork work, TableScanDesc scan, Configuration settings)
            throws DeclinedException {
        Table table = scan.getTableMetadata();
        declineIf(table == null, "no table");
        declineIf(AcidUtils.isTransactionalTable(table), "a transactional table");
        declineIf(table.isNonNative(), "a storage handler");
        declineIf(work.getLlapMode(), "LLAP");
        StoredFormat format = format(work);
        declineIf(!work.getVectorMode(), "the vertex is not vectorized");
        declineIf(Getters.roots(work).size() > 1, "several scans in one vertex");
        declineIf(work.getVectorizedRowBatchCtx().getNeededVirtualColumns().length > 0, "virtual columns");
        declineIf(scan.isGatherStats(), "it gathers statistics");
        declineIf(scan.getRowLimit() >= 0, "a sample of rows");
        for (String[] setting : UNSUPPORTED_SETTINGS) {
            declineIf(
                    setting[1].equalsIgnoreCase(settings.getTrimmed(setting[0]))
                            || setting[1].equalsIgnoreCase(table.getProperty(setting[0]))
                            || setting[1].equalsIgnoreCase(table.getSerdeParam(setting[0])),
                    setting[0] + "=" + setting[1]);
        }
        for (String setting : SKIPPED_LINES) {
            declineIf(!table.getMetadata().getProperty(setting, "0").equals("0"), setting);
        }
        for (String setting : ENCRYPTION_SETTINGS) {
            declineIf(settings.get(setting) != null || table.getProperty(setting) != null, "column encryption");
        }
        if (Getters.partitions(work).keySet().stream().noneMatch(path -> HadoopSettings.mayBeHdfs(path.toUri()))) {
            throw new DeclinedException(Reason.NOT_HDFS);
        }
        if (HadoopSettings.isSecure(settings::get)) {
            throw new DeclinedException(Reason.SECURE_CLUSTER);
        }
        return format;
    }

    /** As Hive 3 has it by default, even timestamps that their writer did not convert to UTC are converted back. */
    static void requireKnownTimestampRules(StoredFormat format, Fragment fragment, Configuration settings)
            throws DeclinedException {
        declineIf(
                format.convertsTimestamps(fragment) && !settings.getBoolean(SKIP_CONVERSION, true),
                "timestamps with " + SKIP_CONVERSION + "=false");
    }

    private static StoredFormat format(MapWork work) throws DeclinedException {
        Set<StoredFormat> formats = new HashSet<>();
        for (PartitionDesc partition : Getters.partitions(work).values()) {
            formats.add(StoredFormat.of(partition));
        }
        declineIf(formats.isEmpty(), "no partition to read");
        if (formats.size() > 1) {
            throw new DeclinedException(Reason.UNSUPPORTED_FORMAT, "partitions in different formats");
        }
        return formats.iterator().next();
    }

    private static void declineIf(boolean condition, String detail) throws DeclinedException {
        if (condition) {
            throw new DeclinedException(Reason.UNSUPPORTED_SCAN, detail);
        }
    }
}
