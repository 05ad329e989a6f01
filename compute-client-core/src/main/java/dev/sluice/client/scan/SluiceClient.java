package dev.sluice.client.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.cost.LinkSpeed;
import dev.sluice.client.cost.RawReaders;
import dev.sluice.client.cost.ScanHistory;
import dev.sluice.client.transport.AgentLink;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the tasks of one JVM share: connections, measured costs, the buffer budget and threads. All its threads are daemons. */
public final class SluiceClient {
    private static final SluiceClient SHARED = new SluiceClient(scan -> scan.newBatchReader()::check);
    private static final int MAX_REMEMBERED_SCANS = 1024;

    final BufferBudget budget = new BufferBudget();
    final AgentTurns turns = new AgentTurns();
    final RawReaders rawReaders = new RawReaders();
    final AtomicInteger polledReaders = new AtomicInteger();
    /** One thread per split under way, which the tasks' prefetch windows bound. */
    final Executor threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("sluice-split-%d")
            .build());

    private final Map<InetSocketAddress, AgentLink> links = new ConcurrentHashMap<>();

    final LinkSpeed linkSpeed = new LinkSpeed(System::nanoTime);
    /** By hash, since a collision costs only a poor prediction. */
    private final Map<Integer, ScanHistory> histories = CacheBuilder.newBuilder()
            .maximumSize(MAX_REMEMBERED_SCANS)
            .<Integer, ScanHistory>build()
            .asMap();

    /** Makes, for one split, what throws for a batch that the task could not decode. */
    final Function<PushedScan, Consumer<ByteBuffer>> batchChecks;

    SluiceClient(Function<PushedScan, Consumer<ByteBuffer>> batchChecks) {
        this.batchChecks = batchChecks;
    }

    public static SluiceClient shared() {
        return SHARED;
    }

    /**
     * Reads one task's splits.
     *
     * @param query any text that the tasks of one query share. Agents see only its hash.
     * @param cancellationCheck run on the task's thread before each segment and several times a second while it waits.
     *     It throws if the engine has cancelled the task.
     */
    public ScanReader read(
            PushedScan scan, String query, List<Split> splits, BlockSource blocks, Runnable cancellationCheck) {
        return new ScanReader(newTask(scan, query, blocks), splits, cancellationCheck, new TaskTimer(false));
    }

    /** As {@link #read}, for an engine whose threads must not wait. */
    public PolledScanReader poll(PushedScan scan, String query, Split split, BlockSource blocks) {
        return new PolledScanReader(newTask(scan, query, blocks), split);
    }

    private TaskScan newTask(PushedScan scan, String query, BlockSource blocks) {
        long queryId = Hashing.farmHashFingerprint64().hashString(query, UTF_8).asLong();
        return new TaskScan(this, scan, queryId, blocks);
    }

    /** An engine that polls starts more splits than it has cores. This many would go before each, if all were read raw. */
    double splitsAheadOnCore() {
        return Math.max(0, (double) polledReaders.get() / Runtime.getRuntime().availableProcessors() - 1);
    }

    void refreshLinkSpeed(BlockSource blocks) {
        blocks.reportRemoteReads(linkSpeed);
    }

    /** What was handed back under one output bound or join filter says nothing about another. */
    ScanHistory history(PushedScan scan) {
        int key = Arrays.<Object>asList(
                        scan.costScope(), scan.fragment(), scan.joinFilters(), scan.settings.outputBound())
                .hashCode();
        return histories.computeIfAbsent(key, absent -> new ScanHistory(linkSpeed));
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
