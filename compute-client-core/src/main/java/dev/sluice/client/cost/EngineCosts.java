package dev.sluice.client.cost;

import dev.sluice.protocol.RawCost;
import dev.sluice.protocol.RecentRate;

/**
 * What one fragment costs this JVM's tasks per byte of split, read raw and served, for either local or remote splits.
 * Both figures include the operators above the scan, which cancel out in the difference.
 */
public final class EngineCosts {
    /** After waiting for agents this many times as long as a raw read takes, a task can afford to try one. */
    private static final double WAITS_BETWEEN_PROBES = 10;

    /** A probe understates the raw cost by this factor, so an agent that wins by more still gets the split. */
    private static final double CLEAR_MARGIN = 4;

    private final LinkSpeed link;
    private final boolean local;
    private final RecentRate raw = new RecentRate();
    private final RecentRate served = new RecentRate();
    private final RecentRate input = new RecentRate();
    private double waitedNanos;

    public EngineCosts(LinkSpeed link, boolean local) {
        this.link = link;
        this.local = local;
    }

    public boolean isLocal() {
        return local;
    }

    /** If so, samples must be CPU time, since the link is counted apart. Otherwise they are elapsed time. */
    public boolean countsLinkApart() {
        return !local && link.isReported();
    }

    public synchronized RawCost offer(long splitBytes, long neededInNanos, int otherReaders) {
        double bytes = (double) splitBytes;
        double rawNanos = rawNanos(splitBytes);
        double scale = rawNanos > 0 && waitedNanos > WAITS_BETWEEN_PROBES * rawNanos ? 1 / CLEAR_MARGIN : 1;
        RawCost.Builder offer = RawCost.newBuilder()
                .setLinkNanosPerByte(scale * linkNanosPerByte(otherReaders))
                .setNeededInNanos(neededInNanos);
        if (raw.isKnown()) {
            offer.setEngineNanos(scale * (raw.times(bytes) - served.times(bytes)));
        }
        return offer.build();
    }

    /** As far as it is known, so never too high for lack of samples. */
    public synchronized double rawNanos(long splitBytes) {
        return raw.times((double) splitBytes) + linkNanosPerByte(0) * input.times((double) splitBytes);
    }

    /** The part of a raw read that needs a core. */
    public synchronized double computingNanos(long splitBytes) {
        return raw.times((double) splitBytes);
    }

    public synchronized double servedNanos(long splitBytes) {
        return served.times((double) splitBytes);
    }

    public synchronized void addRaw(long splitBytes, long nanos) {
        raw.add((double) nanos, (double) splitBytes);
        waitedNanos = 0;
    }

    public synchronized void addServed(long splitBytes, long inputBytes, long nanos) {
        served.add((double) nanos, (double) splitBytes);
        input.add((double) inputBytes, (double) splitBytes);
    }

    public synchronized void addWait(long nanos) {
        waitedNanos += (double) nanos;
    }

    private double linkNanosPerByte(int otherReaders) {
        double computing = input.times(1) > 0 ? raw.times(1) / input.times(1) : 0;
        return local || (raw.isKnown() && !countsLinkApart()) ? 0 : link.nanosPerByte(otherReaders, computing);
    }
}
