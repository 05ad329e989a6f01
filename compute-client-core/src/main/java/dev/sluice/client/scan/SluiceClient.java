package dev.sluice.client.scan;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.transport.AgentLink;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** What the tasks of one JVM share: connections, the buffer budget and threads. All its threads are daemons. */
public final class SluiceClient {
    private static final SluiceClient SHARED = new SluiceClient();

    final BufferBudget budget = new BufferBudget();
    final AgentTurns turns = new AgentTurns();
    /** One thread per split under way, which the tasks' prefetch windows bound. */
    final Executor threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("sluice-split-%d")
            .build());

    private final Map<InetSocketAddress, AgentLink> links = new ConcurrentHashMap<>();

    SluiceClient() {}

    public static SluiceClient shared() {
        return SHARED;
    }

    /**
     * Reads one task's splits.
     *
     * @param cancellationCheck run on the task's thread before each segment and several times a second while it waits.
     *     It throws if the engine has cancelled the task.
     */
    public ScanReader read(PushedScan scan, List<Split> splits, BlockSource blocks, Runnable cancellationCheck) {
        return new ScanReader(new TaskScan(this, scan, blocks), splits, cancellationCheck);
    }

    AgentLink link(InetSocketAddress address) {
        return links.computeIfAbsent(address, AgentLink::new);
    }

    /** Makes everything that waits look again at whether it has become urgent. */
    void wake() {
        budget.wake();
        turns.wake();
    }
}
