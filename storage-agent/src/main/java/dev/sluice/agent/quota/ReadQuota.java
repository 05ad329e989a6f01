package dev.sluice.agent.quota;

import com.google.common.util.concurrent.Monitor;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/**
 * Caps the block streams and the read rate, which spend the DataNodes' threads and disks. While the agent's own
 * DataNode answers slowly, each level of {@link BackOff} halves the streams and lengthens a rest between reads.
 */
public final class ReadQuota {
    /** A worker's own read, and two ahead of it. */
    private static final int STREAMS_PER_WORKER = 3;

    /** Above what a core decodes, so that it holds back only scans that read much and decode little. */
    private static final double BYTES_PER_CORE_SECOND = 1.5 * (1 << 30);

    private final int maxStreams;
    private final Ticker ticker;
    private final TokenBucket rate;
    private final LongAdder waitedNanos = new LongAdder();
    private final BackOff backOff = new BackOff();

    /** Fair, so that reading ahead cannot starve a worker. */
    private final Monitor monitor = new Monitor(true);

    private final Monitor.Guard hasFreeStream;
    private final AtomicInteger streams = new AtomicInteger();
    private int streamLimit;
    private volatile long restUntil;

    public ReadQuota(double cores, Ticker ticker) {
        this.ticker = ticker;
        maxStreams = STREAMS_PER_WORKER * CpuQuota.workersFor(cores);
        streamLimit = maxStreams;
        restUntil = ticker.nanos();
        rate = new TokenBucket(BYTES_PER_CORE_SECOND * cores, Duration.ofSeconds(1), Duration.ofSeconds(2), restUntil);
        hasFreeStream = monitor.newGuard(() -> streams.get() < streamLimit);
    }

    /** Runs a read of this many bytes as soon as the quota allows. Only the own DataNode's latency is judged. */
    public void run(int bytes, boolean ownDataNode, Runnable read) {
        long arrivedAt = ticker.nanos();
        monitor.enterWhenUninterruptibly(hasFreeStream);
        streams.incrementAndGet();
        monitor.leave();
        long now = ticker.nanos();
        long delay = Math.max(rate.spend(bytes, now), ownDataNode ? restUntil - now : 0);
        if (delay > 0) {
            ticker.pause(delay);
        }
        long startedAt = ticker.nanos();
        waitedNanos.add(startedAt - arrivedAt);
        try {
            read.run();
        } finally {
            finish(bytes, ownDataNode, startedAt);
        }
    }

    public int maxStreams() {
        return maxStreams;
    }

    /** The streams that reading ahead may take, which leaves one to each worker. */
    public int backgroundStreams() {
        return maxStreams - maxStreams / STREAMS_PER_WORKER;
    }

    public int streams() {
        return streams.get();
    }

    public int backOffLevel() {
        return backOff.level(ticker.nanos());
    }

    /** The time that reads have been held up, summed over them. */
    public long waitedNanos() {
        return waitedNanos.sum();
    }

    private void finish(int bytes, boolean ownDataNode, long startedAt) {
        long now = ticker.nanos();
        monitor.enter();
        try {
            streams.decrementAndGet();
            if (ownDataNode) {
                restUntil = now + Math.max(restUntil - now, backOff.observe(bytes, now - startedAt, now));
            }
            streamLimit = Math.max(1, maxStreams >> backOff.level(now));
        } finally {
            monitor.leave();
        }
    }
}
