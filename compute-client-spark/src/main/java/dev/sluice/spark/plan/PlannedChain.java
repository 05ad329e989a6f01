package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static java.util.stream.Collectors.toList;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.blocks.hadoop.HadoopBlockSource;
import dev.sluice.client.estimate.PlannedFile;
import dev.sluice.client.estimate.PlannedScan;
import dev.sluice.client.estimate.ScanDecider;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.estimator.Decision;
import dev.sluice.estimator.TableStatistics;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Value;
import dev.sluice.spark.join.JoinFilter;
import dev.sluice.spark.translate.ChainTranslator;
import dev.sluice.spark.translate.ScanChain;
import dev.sluice.spark.translate.SparkTypes;
import dev.sluice.spark.translate.TimeZones;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.jspecify.annotations.Nullable;

/** A chain as the estimator sees it. Whatever depends on a subquery, dynamic partition pruning included, is left out. */
final class PlannedChain implements PlannedScan {
    private final FileSourceScanExec scan;
    private final ClientSettings settings;
    private final ScanSettings scanSettings;
    private final Fragment fragment;
    private final PushedScan known;
    private final List<BoundReference> parameters;

    PlannedChain(ScanChain chain, Pushdown pushdown, ClientSettings settings) throws DeclinedException {
        this.settings = settings;
        scan = chain.scan;
        scanSettings = new ScanSettings(scan);
        ChainTranslator translator = ChainTranslator.forPlanning(chain);
        pushdown.translate(chain, translator);
        for (JoinFilter filter : chain.joinFilters()) {
            translator.addJoinFilter(filter.key());
        }
        parameters = translator.parameters();
        fragment = translator.fragment().readOptions(scanSettings.readOptions()).build();

        Fragment.Builder withKnownFilters = fragment.toBuilder().clearFilters().clearJoinKeys();
        List<Expression> conjuncts = pushdown.pushedConjuncts(chain);
        for (int index = 0; index < conjuncts.size(); index++) {
            if (isKnown(conjuncts.get(index))) {
                withKnownFilters.addFilters(fragment.getFilters(index));
            }
        }
        known = scanSettings.pushedScan(withKnownFilters.build(), settings).withFragment(TimeZones::withReaderZone);
    }

    /** A query's subqueries and stages all run under its execution id. */
    Decision decide() {
        String execution =
                scan.relation().sparkSession().sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        try {
            return ScanDecider.shared().decide(this, settings, execution);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String user() {
        return ScanSettings.user();
    }

    @Override
    public String table() {
        return scanSettings.table();
    }

    @Override
    public String partitionChoice() {
        List<String> filters = known(scan.partitionFilters()).stream()
                .map(filter -> filter.toString().replaceAll("#\\d+", ""))
                .sorted()
                .collect(toList());
        return scan.relation().location().rootPaths().hashCode() + " " + filters;
    }

    @Override
    public Fragment fragment() {
        return fragment;
    }

    @Override
    public PushedScan withKnownFilters() {
        return known;
    }

    @Override
    public List<PlannedFile> files() {
        List<PartitionDirectory> directories = toJava(scan.relation()
                .location()
                .listFiles(toScala(known(scan.partitionFilters())), toScala(known(scan.dataFilters()))));
        List<PlannedFile> files = new ArrayList<>();
        for (PartitionDirectory directory : directories) {
            for (FileStatusWithMetadata file : toJava(directory.files())) {
                files.add(new PlannedFile(
                        file.getPath().toUri(),
                        file.getLen(),
                        file.getModificationTime(),
                        () -> parameterValues(directory.values())));
            }
        }
        return files;
    }

    @Override
    public @Nullable TableStatistics statistics(int fileCount) {
        return AnalysedTable.statistics(scan, fileCount);
    }

    @Override
    public BlockSource blocks() throws IOException {
        return new HadoopBlockSource(scanSettings.newHadoopConfiguration());
    }

    private List<Value> parameterValues(InternalRow partition) {
        return parameters.stream()
                .map(parameter -> SparkTypes.value(parameter.eval(partition), parameter.dataType()))
                .collect(toList());
    }

    private static List<Expression> known(scala.collection.Iterable<Expression> filters) {
        List<Expression> all = toJava(filters);
        return all.stream().filter(PlannedChain::isKnown).collect(toList());
    }

    private static boolean isKnown(Expression expression) {
        return !expression.exists(part -> part instanceof PlanExpression);
    }
}
