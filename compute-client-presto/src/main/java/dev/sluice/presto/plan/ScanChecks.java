package dev.sluice.presto.plan;

import com.facebook.presto.hive.BaseHiveColumnHandle;
import com.facebook.presto.hive.HiveColumnHandle;
import com.facebook.presto.hive.HiveStorageFormat;
import com.facebook.presto.hive.HiveTableLayoutHandle;
import com.facebook.presto.hive.HiveTableProperties;
import com.facebook.presto.spi.ConnectorTableMetadata;
import com.facebook.presto.spi.TableHandle;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.hadoop.HadoopSettings;
import dev.sluice.presto.read.HiveFiles;
import dev.sluice.presto.read.StoredFormat;
import dev.sluice.presto.translate.ScanColumns;
import dev.sluice.protocol.Reason;

/** The scans that stay with Presto whatever their query does. */
final class ScanChecks {
    private ScanChecks() {}

    /** Returns the table's format. Its partitions may have others. */
    static StoredFormat requirePushable(ScanChain chain, Planning planning) throws DeclinedException {
        HiveTableLayoutHandle layout = chain.layout();
        // These two put part of the query into the layout, where agents would not see it.
        declineIf(layout.isPushdownFilterEnabled(), "pushdown_filter_enabled");
        declineIf(layout.isPartialAggregationsPushedDown(), "partial_aggregation_pushdown_enabled");
        declineIf(layout.getTablePath().isEmpty(), "a temporary table");
        declineIf(layout.isAppendRowNumberEnabled(), "row numbers");
        declineIf(Boolean.parseBoolean(layout.getTableParameters().get("transactional")), "a transactional table");
        for (VariableReferenceExpression variable : chain.scan.getOutputVariables()) {
            HiveColumnHandle column = chain.column(variable);
            declineIf(
                    column.getColumnType() != BaseHiveColumnHandle.ColumnType.REGULAR
                            && !ScanColumns.isFixedBySplit(column),
                    "the column " + column.getName());
        }
        if (!HadoopSettings.mayBeHdfs(HiveFiles.uri(layout.getTablePath()))) {
            throw new DeclinedException(Reason.NOT_HDFS);
        }
        TableHandle table = chain.scan.getTable();
        ConnectorTableMetadata stored = planning.hive
                .getMetadata(table.getTransaction())
                .getTableMetadata(planning.session, table.getConnectorHandle());
        return StoredFormat.of(
                (HiveStorageFormat) stored.getProperties().get(HiveTableProperties.STORAGE_FORMAT_PROPERTY));
    }

    private static void declineIf(boolean condition, String detail) throws DeclinedException {
        if (condition) {
            throw new DeclinedException(Reason.UNSUPPORTED_SCAN, detail);
        }
    }
}
