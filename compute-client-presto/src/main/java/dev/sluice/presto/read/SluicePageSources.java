package dev.sluice.presto.read;

import com.facebook.presto.common.predicate.Domain;
import com.facebook.presto.common.type.TypeManager;
import com.facebook.presto.hive.HiveFileSplit;
import com.facebook.presto.hive.HiveSplit;
import com.facebook.presto.hive.HiveTableLayoutHandle;
import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.ConnectorPageSource;
import com.facebook.presto.spi.ConnectorSession;
import com.facebook.presto.spi.ConnectorSplit;
import com.facebook.presto.spi.ConnectorTableLayoutHandle;
import com.facebook.presto.spi.SplitContext;
import com.facebook.presto.spi.connector.ConnectorPageSourceProvider;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.scan.SluiceClient;
import dev.sluice.client.scan.Split;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.presto.handle.ScanPlan;
import dev.sluice.presto.handle.SluiceColumn;
import dev.sluice.presto.settings.CatalogSettings;
import dev.sluice.presto.version.PrestoVersion;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.Reason;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the splits of pushed scans, and leaves all others to Hive's connector. */
public final class SluicePageSources extends PrestoVersion.PageSources {
    private static final Logger LOG = LoggerFactory.getLogger(SluicePageSources.class);

    private final CatalogSettings settings;
    private final HiveFiles files;
    private final TypeManager types;

    public SluicePageSources(
            ConnectorPageSourceProvider hive, CatalogSettings settings, HiveFiles files, TypeManager types) {
        super(hive);
        this.settings = settings;
        this.files = files;
        this.types = types;
    }

    @Override
    protected ConnectorPageSource open(
            ConnectorSession session,
            ConnectorSplit split,
            ConnectorTableLayoutHandle layout,
            List<ColumnHandle> columns,
            SplitContext context,
            Stock stock) {
        Optional<ScanPlan> found = columns.stream()
                .filter(SluiceColumn.class::isInstance)
                .map(column -> ((SluiceColumn) column).getPlan())
                .filter(Objects::nonNull)
                .findFirst();
        if (!found.isPresent()) {
            return stock.open(split, columns);
        }
        ScanPlan plan = found.get();
        HiveSplit hiveSplit = (HiveSplit) split;
        HiveFileSplit file = hiveSplit.getFileSplit();
        SplitPages pages = new SplitPages(
                hiveSplit, new RawPages(columns), range -> stock.open(range, SluiceColumn.without(columns)));
        try {
            SplitValues values = new SplitValues(hiveSplit, columns, files.storageZone(), types);
            Map<String, Domain> domains = JoinFilters.domains(context);
            long end = Math.min(file.getFileSize(), file.getStart() + file.getLength());
            if (values.areRejectedBy(domains) || end <= file.getStart()) {
                return pages.allRaw(null);
            }
            ClientSettings ofSession = settings.of(session);
            HiveTableLayoutHandle table = (HiveTableLayoutHandle) layout;
            PushedScan planned = files.scan(
                    Fragment.parseFrom(plan.getFragment()), StoredFormat.of(hiveSplit), session, table, ofSession);
            PushedScan scan = JoinFilters.bind(planned, plan.getJoinKeys(), domains);
            if (ofSession.mode() == Mode.AUTO && !Fragments.mayDiscard(scan.fragment())) {
                return pages.allRaw(Reason.NOTHING_TO_DISCARD);
            }
            ServedPages served = new ServedPages(scan, plan, columns, values, types);
            Split range = new Split(
                    HiveFiles.uri(file.getPath()),
                    file.getFileSize(),
                    file.getStart(),
                    end,
                    values.parameters(plan.getParameters()));
            return pages.from(
                    SluiceClient.shared()
                            .poll(scan, session.getQueryId(), range, files.blocks(session, table, hiveSplit)),
                    served);
        } catch (DeclinedException e) {
            return pages.allRaw(e.reason());
        } catch (IOException | RuntimeException | LinkageError e) {
            LOG.warn("Sluice failed to start on {}, which Presto reads itself", split, e);
            return pages.allRaw(Reason.INTERNAL_ERROR);
        }
    }
}
