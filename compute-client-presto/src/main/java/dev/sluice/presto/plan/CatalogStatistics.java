package dev.sluice.presto.plan;

import static com.facebook.presto.common.type.DoubleType.DOUBLE;
import static com.facebook.presto.common.type.RealType.REAL;
import static com.facebook.presto.common.type.TimestampType.TIMESTAMP;

import com.facebook.presto.common.type.DecimalType;
import com.facebook.presto.common.type.FixedWidthType;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.Constraint;
import com.facebook.presto.spi.TableHandle;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import com.facebook.presto.spi.statistics.ColumnStatistics;
import dev.sluice.estimator.ColumnProfile;
import dev.sluice.estimator.TableStatistics;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** What ANALYZE has stored about a table, in the estimator's terms. */
final class CatalogStatistics {
    private CatalogStatistics() {}

    static @Nullable TableStatistics of(ScanChain chain, Planning planning, long bytes, int files) {
        TableHandle table = chain.scan.getTable();
        com.facebook.presto.spi.statistics.TableStatistics stored = planning.hive
                .getMetadata(table.getTransaction())
                .getTableStatistics(
                        planning.session,
                        table.getConnectorHandle(),
                        table.getLayout(),
                        new ArrayList<>(chain.columns().values()),
                        new Constraint<>(chain.scan.getCurrentConstraint()));
        if (stored.getRowCount().isUnknown()) {
            return null;
        }
        double rows = stored.getRowCount().getValue();
        TableStatistics statistics = new TableStatistics(rows, (double) bytes, files);
        for (VariableReferenceExpression variable : chain.scan.getOutputVariables()) {
            ColumnStatistics column = stored.getColumnStatistics().get(chain.column(variable));
            if (column != null
                    && !column.getDistinctValuesCount().isUnknown()
                    && !column.getNullsFraction().isUnknown()) {
                statistics.add(chain.column(variable).getName(), profile(column, variable.getType(), rows));
            }
        }
        return statistics;
    }

    private static ColumnProfile profile(ColumnStatistics column, Type type, double rows) {
        double nulls = column.getNullsFraction().getValue() * rows;
        double averageBytes = type instanceof FixedWidthType
                ? ((FixedWidthType) type).getFixedSize()
                : column.getDataSize().isUnknown()
                        ? Long.BYTES
                        : column.getDataSize().getValue() / Math.max(1, rows - nulls);
        return new ColumnProfile(
                column.getDistinctValuesCount().getValue(),
                nulls,
                averageBytes,
                column.getRange().map(range -> bound(range.getMin(), type)).orElse(Values.NULL),
                column.getRange().map(range -> bound(range.getMax(), type)).orElse(Values.NULL));
    }

    private static Value bound(double value, Type type) {
        if (type.equals(DOUBLE) || type.equals(REAL)) {
            return Values.ofFloating(value);
        }
        double unscaled = type instanceof DecimalType ? value * Math.pow(10, ((DecimalType) type).getScale()) : value;
        return Math.abs(unscaled) < 0x1p63 && !type.equals(TIMESTAMP)
                ? Values.ofInteger(Math.round(unscaled))
                : Values.NULL;
    }
}
