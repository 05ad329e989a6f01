package dev.sluice.presto.version;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.facebook.presto.common.QualifiedObjectName;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.hive.HdfsEnvironment;
import com.facebook.presto.hive.HiveConnectorFactory;
import com.facebook.presto.hive.HiveFileSplit;
import com.facebook.presto.hive.HiveSplit;
import com.facebook.presto.hive.HiveTableLayoutHandle;
import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.ColumnMetadata;
import com.facebook.presto.spi.ConnectorPageSource;
import com.facebook.presto.spi.ConnectorSession;
import com.facebook.presto.spi.ConnectorSplit;
import com.facebook.presto.spi.ConnectorTableLayoutHandle;
import com.facebook.presto.spi.Plugin;
import com.facebook.presto.spi.SplitContext;
import com.facebook.presto.spi.TableHandle;
import com.facebook.presto.spi.connector.ConnectorContext;
import com.facebook.presto.spi.connector.ConnectorPageSourceProvider;
import com.facebook.presto.spi.connector.ConnectorTransactionHandle;
import com.facebook.presto.spi.function.FunctionHandle;
import com.facebook.presto.spi.function.FunctionKind;
import com.facebook.presto.spi.function.Signature;
import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.plan.TableScanNode;
import com.facebook.presto.spi.relation.ExpressionOptimizer;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.presto.handle.SluiceColumn;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What ties this jar to one release of Presto: the parts of the SPI that later ones change, and what it lacks. */
public final class PrestoVersion {
    private PrestoVersion() {}

    /** What Presto calls to open a split, here and in the stock connector. */
    public abstract static class PageSources implements ConnectorPageSourceProvider {
        /** The stock connector's page source for the same call, but another split or other columns. */
        public interface Stock {
            ConnectorPageSource open(ConnectorSplit split, List<ColumnHandle> columns);
        }

        private final ConnectorPageSourceProvider hive;

        protected PageSources(ConnectorPageSourceProvider hive) {
            this.hive = hive;
        }

        @Override
        public final ConnectorPageSource createPageSource(
                ConnectorTransactionHandle transaction,
                ConnectorSession session,
                ConnectorSplit split,
                ConnectorTableLayoutHandle layout,
                List<ColumnHandle> columns,
                SplitContext context) {
            return open(
                    session,
                    split,
                    layout,
                    columns,
                    context,
                    (range, read) -> hive.createPageSource(transaction, session, range, layout, read, context));
        }

        protected abstract ConnectorPageSource open(
                ConnectorSession session,
                ConnectorSplit split,
                ConnectorTableLayoutHandle layout,
                List<ColumnHandle> columns,
                SplitContext context,
                Stock stock);
    }

    public static void requireSupported() {
        Properties build = new Properties();
        try (InputStream in = requireNonNull(PrestoVersion.class.getResourceAsStream("build.properties"))) {
            build.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String builtFor = build.getProperty("presto.version");
        requireSame(builtFor, Plugin.class.getPackage().getSpecificationVersion());
        requireSame(builtFor, HiveConnectorFactory.class.getPackage().getSpecificationVersion());
    }

    static void requireSame(String builtFor, @Nullable String running) {
        if (!builtFor.equals(running)) {
            throw new IllegalStateException("This Sluice jar is built for Presto " + builtFor + ", but this is Presto "
                    + running + ". Install a jar that is built for it, or set connector.name=hive-hadoop2 again.");
        }
    }

    public static ColumnMetadata describe(SluiceColumn column) {
        return new ColumnMetadata(column.getName(), column.getType(), null, true);
    }

    public static ExpressionOptimizer expressionOptimizer(ConnectorContext context) {
        return context.getRowExpressionService().getExpressionOptimizer();
    }

    /** The same scan with another layout and other columns. */
    public static TableScanNode scan(
            TableScanNode scan,
            HiveTableLayoutHandle layout,
            Map<VariableReferenceExpression, ColumnHandle> columns,
            Optional<PlanNode> statisticsTwin) {
        TableHandle table = scan.getTable();
        return new TableScanNode(
                scan.getSourceLocation(),
                scan.getId(),
                statisticsTwin,
                new TableHandle(
                        table.getConnectorId(),
                        table.getConnectorHandle(),
                        table.getTransaction(),
                        Optional.of(layout)),
                new ArrayList<>(columns.keySet()),
                columns,
                scan.getTableConstraints(),
                scan.getCurrentConstraint(),
                scan.getEnforcedConstraint());
    }

    public static HiveSplit range(HiveSplit split, long start, long end) {
        HiveFileSplit file = split.getFileSplit();
        return new HiveSplit(
                new HiveFileSplit(
                        file.getPath(),
                        start,
                        end - start,
                        file.getFileSize(),
                        file.getFileModifiedTime(),
                        file.getExtraFileInfo(),
                        file.getCustomSplitInfo()),
                split.getDatabase(),
                split.getTable(),
                split.getPartitionName(),
                split.getStorage(),
                split.getPartitionKeys(),
                split.getAddresses(),
                split.getReadBucketNumber(),
                split.getTableBucketNumber(),
                split.getNodeSelectionStrategy(),
                split.getPartitionDataColumnCount(),
                split.getTableToPartitionMapping(),
                split.getBucketConversion(),
                split.isS3SelectPushdownEnabled(),
                split.getCacheQuotaRequirement(),
                split.getEncryptionInformation(),
                split.getRedundantColumnDomains(),
                split.getSplitWeight(),
                split.getRowIdPartitionComponent());
    }

    /** This SPI looks up only a few functions. The handle of any other is made like that of {@code count}. */
    public static FunctionHandle builtIn(
            ConnectorContext context, String name, FunctionKind kind, Type result, List<Type> parameters) {
        FunctionHandle count = context.getStandardFunctionResolution().countFunction();
        Signature signature = new Signature(
                QualifiedObjectName.valueOf(count.getCatalogSchemaName(), name),
                kind,
                result.getTypeSignature(),
                parameters.stream().map(Type::getTypeSignature).collect(toList()));
        try {
            return count.getClass().getConstructor(Signature.class).newInstance(signature);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Presto's function handles have changed", e);
        }
    }

    /** What the stock connector opens files with. It holds the Hadoop settings and knows whom to read as. */
    public static HdfsEnvironment hdfsOf(ConnectorPageSourceProvider hive) {
        return (HdfsEnvironment) privateField(privateField(hive, "delegate"), "hdfsEnvironment");
    }

    private static Object privateField(Object owner, String name) {
        try {
            Field field = owner.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(
                    "This Hive plugin is not the one that Sluice is built for. Set connector.name=hive-hadoop2 again.",
                    e);
        }
    }
}
