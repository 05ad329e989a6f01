package dev.sluice.client.scan;

import com.google.protobuf.ByteString;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.transport.AgentLink;
import dev.sluice.client.transport.FilterUpload;
import dev.sluice.protocol.FilterOffer;
import dev.sluice.protocol.ScanRequest;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gets a split's large join filters to one agent. Each is offered once. One that the agent does not take, or loses again,
 * is left out of the request, where only its bounds remain.
 */
final class FilterDelivery {
    /** On a link that is slower still, the filter is not worth the wait. */
    private static final long MAX_NANOS_PER_BYTE = 500;

    private final PushedScan scan;
    private final AgentLink link;
    private final TimeBudget budget;
    private final BitSet offered = new BitSet();
    private final BitSet leftOut = new BitSet();
    private volatile @Nullable FilterUpload running;
    private volatile boolean cancelled;
    private boolean stalled;

    FilterDelivery(PushedScan scan, AgentLink link, TimeBudget budget) {
        this.budget = budget;
        this.scan = scan;
        this.link = link;
    }

    void describe(ScanRequest.Builder request) {
        leftOut.stream().forEach(slot -> request.getJoinFiltersBuilder(slot).setDigest(ByteString.EMPTY));
    }

    /** Returns whether asking again can help, which ends after two rounds for each filter. */
    boolean supply(List<Integer> missingSlots) throws InterruptedException {
        boolean changed = false;
        for (int slot : missingSlots) {
            if (slot >= 0 && slot < scan.joinFilters().size() && !leftOut.get(slot)) {
                leftOut.set(slot, !deliver(scan.joinFilters().get(slot), offered.get(slot)));
                offered.set(slot);
                changed = true;
            }
        }
        return changed;
    }

    /** Any thread may call this. */
    void cancel() {
        cancelled = true;
        FilterUpload upload = running;
        if (upload != null) {
            upload.cancel();
        }
    }

    private boolean deliver(KeyFilter filter, boolean wasLost) throws InterruptedException {
        FilterOffer offer = FilterOffer.newBuilder()
                .setCostScope(scan.costScope())
                .setDigest(filter.reference().getDigest())
                .setLength(filter.storedSet().size())
                .build();
        if (cancelled || stalled || budget.isSpent() || link.isWithheld(offer)) {
            return false;
        }
        boolean stored = !wasLost && upload(offer, filter.storedSet());
        if (!stored && !cancelled) {
            link.withhold(offer);
        }
        return stored;
    }

    private boolean upload(FilterOffer offer, ByteString set) throws InterruptedException {
        long timeoutNanos = budget.limit(scan.settings.agentTimeout().toNanos() + set.size() * MAX_NANOS_PER_BYTE);
        long start = System.nanoTime();
        FilterUpload upload = link.upload(offer, set, timeoutNanos);
        running = upload;
        if (cancelled) {
            upload.cancel();
        }
        boolean stored = upload.await();
        stalled = budget.spendSince(start) >= timeoutNanos;
        return stored;
    }
}
