package dev.sluice.agent.quota;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

/**
 * Holds the whole process to a number of cores by pausing its workers. Reader, network, collector and compiler threads
 * are charged but never paused: they run out of work when the workers stop.
 */
public final class CpuQuota {
    /** Any ten seconds may use a tenth over the quota. Half of that is the burst, half is for the last step's overshoot. */
    private static final Duration BURST = Duration.ofMillis(500);

    /** The kernel meters in periods of a tenth of a second, and stops the network threads too when one is overdrawn. */
    private static final Duration BURST_NEAR_KERNEL_LIMIT = Duration.ofMillis(25);

    private static final Duration LONGEST_DEBT = Duration.ofSeconds(2);

    /** Clients give up on an agent whose workers stand still for a few seconds. */
    private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(1).toNanos();

    /** The process's CPU clock costs a system call and moves in steps of this size. */
    private static final long CHECK_NANOS = Duration.ofMillis(10).toNanos();

    /** CPU time that is not charged, once, for loading and compiling the code of the first scans. */
    static final long WARM_UP_NANOS = Duration.ofSeconds(5).toNanos();

    private final double cores;
    private final Ticker ticker;
    private final LongSupplier processCpuNanos;
    private final TokenBucket allowance;
    private final LongAdder throttledNanos = new LongAdder();
    private long chargedUpTo;
    private volatile long nextCheck;

    public CpuQuota(double cores) {
        this(cores, false);
    }

    public CpuQuota(double cores, boolean nearKernelLimit) {
        this(
                cores,
                nearKernelLimit,
                Ticker.SYSTEM,
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)::getProcessCpuTime);
    }

    public CpuQuota(double cores, Ticker ticker, LongSupplier processCpuNanos) {
        this(cores, false, ticker, processCpuNanos);
    }

    CpuQuota(double cores, boolean nearKernelLimit, Ticker ticker, LongSupplier processCpuNanos) {
        this.cores = cores;
        this.ticker = ticker;
        this.processCpuNanos = processCpuNanos;
        nextCheck = ticker.nanos();
        allowance = new TokenBucket(
                cores * 1e9, nearKernelLimit ? BURST_NEAR_KERNEL_LIMIT : BURST, LONGEST_DEBT, ticker.nanos());
        chargedUpTo = processCpuNanos.getAsLong() + WARM_UP_NANOS;
    }

    public double cores() {
        return cores;
    }

    public int workerThreads() {
        return workersFor(cores);
    }

    static int workersFor(double cores) {
        return (int) Math.ceil(cores);
    }

    /** The time that workers have spent paused, summed over them. */
    public long throttledNanos() {
        return throttledNanos.sum();
    }

    /** The CPU time that can be spent at once, without a pause. It is negative while the process is over its quota. */
    public synchronized double creditNanos() {
        settle(ticker.nanos());
        return allowance.balance();
    }

    /**
     * Pauses the caller, for at most a second, if the process is over its quota, and returns for how long. Most calls only
     * read the clock.
     */
    public long pace() {
        long now = ticker.nanos();
        long owed = now - nextCheck < 0 ? 0 : settle(now);
        if (owed == 0) {
            return 0;
        }
        ticker.pause(Math.min(owed, LONGEST_PAUSE_NANOS));
        long paused = ticker.nanos() - now;
        throttledNanos.add(paused);
        return paused;
    }

    /** While anything is owed the next check stays due, so that every worker stops. */
    private synchronized long settle(long now) {
        long used = Math.max(0, processCpuNanos.getAsLong() - chargedUpTo);
        chargedUpTo += used;
        long owed = allowance.spend((double) used, now);
        nextCheck = owed > 0 ? now : now + CHECK_NANOS;
        return owed;
    }
}
