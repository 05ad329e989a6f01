package dev.sluice.client.estimate;

import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.estimator.TableStatistics;
import dev.sluice.protocol.Fragment;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an adapter tells about a scan while planning. Every method is called on the planner's thread. */
public interface PlannedScan {
    /** Whom HDFS takes the query for. */
    String user() throws IOException;

    String table();

    /** Tells this scan from others of the same table and fragment in one query, without listing files. */
    String partitionChoice();

    /** With NULL for each value that is not known yet. */
    Fragment fragment();

    /** The same without the conjuncts that have such values. */
    PushedScan withKnownFilters();

    /** Called at most once. It must not run any part of the query. */
    List<PlannedFile> files();

    @Nullable
    TableStatistics statistics(int fileCount);

    BlockSource blocks() throws IOException;
}
