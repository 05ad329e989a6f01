package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.estimator.ColumnProfile;
import dev.sluice.estimator.TableStatistics;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.spark.translate.SparkTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.catalog.CatalogColumnStat;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.ColumnStat;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Reads what {@code ANALYZE TABLE} has stored, whether or not Spark's own cost-based optimizer is on. */
final class AnalysedTable {
    private AnalysedTable() {}

    static @Nullable TableStatistics statistics(FileSourceScanExec scan, int fileCount) {
        CatalogStatistics stored = stored(scan);
        if (stored == null || stored.rowCount().isEmpty()) {
            return null;
        }
        TableStatistics table = new TableStatistics(
                stored.rowCount().get().doubleValue(), stored.sizeInBytes().doubleValue(), fileCount);
        for (StructField field : scan.requiredSchema().fields()) {
            Option<CatalogColumnStat> found = stored.colStats().get(field.name());
            ColumnStat column = found.isEmpty() ? null : found.get().toPlanStat(field.name(), field.dataType());
            if (column != null && column.hasCountStats() && column.avgLen().isDefined()) {
                table.add(
                        field.name(),
                        new ColumnProfile(
                                column.distinctCount().get().doubleValue(),
                                column.nullCount().get().doubleValue(),
                                ((Number) column.avgLen().get()).doubleValue(),
                                bound(column.min(), field.dataType()),
                                bound(column.max(), field.dataType())));
            }
        }
        return table;
    }

    private static @Nullable CatalogStatistics stored(FileSourceScanExec scan) {
        if (scan.logicalLink().isEmpty()) {
            return null;
        }
        List<LogicalPlan> leaves = toJava(scan.logicalLink().get().collectLeaves());
        if (leaves.size() != 1 || !(leaves.get(0) instanceof LogicalRelation)) {
            return null;
        }
        Option<CatalogTable> table = ((LogicalRelation) leaves.get(0)).catalogTable();
        return table.isDefined() && table.get().stats().isDefined()
                ? table.get().stats().get()
                : null;
    }

    private static Value bound(Option<Object> value, DataType type) {
        try {
            return value.isEmpty() ? Values.NULL : SparkTypes.value(value.get(), type);
        } catch (ArithmeticException beyond64Bits) {
            return Values.NULL;
        }
    }
}
