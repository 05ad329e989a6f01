package dev.sluice.hive.join;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.protocol.Expression;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fills in a scan's join filters. Hive's joins and filters still see every served row, so any of them may be left out. */
public final class JoinFilters {
    private static final Logger LOG = LoggerFactory.getLogger(JoinFilters.class);

    private JoinFilters() {}

    /** There is a source for each of the fragment's join keys, in their order. */
    public static PushedScan bind(PushedScan scan, List<KeySource> sources, Operator<?> route, Configuration task) {
        List<Expression> keys = new ArrayList<>();
        List<KeyFilter> filters = new ArrayList<>();
        for (int slot = 0; slot < sources.size(); slot++) {
            Expression key = scan.fragment().getJoinKeys(slot);
            try {
                filters.add(sources.get(slot).read(key.getType(), route, task));
                keys.add(key);
            } catch (DeclinedException e) {
                // The detail may quote a key.
                LOG.info("Sluice leaves out join filter {}, whose keys it cannot use", slot);
            } catch (HiveException | RuntimeException | LinkageError e) {
                LOG.warn("Sluice failed to read join filter {}, and goes on without it", slot, e);
            }
        }
        return scan.withFragment(fragment -> fragment.toBuilder()
                        .clearJoinKeys()
                        .addAllJoinKeys(keys)
                        .build())
                .withJoinFilters(filters);
    }
}
