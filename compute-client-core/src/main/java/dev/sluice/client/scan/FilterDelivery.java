package dev.sluice.client.scan;

import static java.util.concurrent.TimeUnit.SECONDS;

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
    private static final long SLOWEST_BYTES_PER_SECOND = 2 << 20;

    private final PushedScan scan;
    private final AgentLink link;
    private final BitSet offered = new BitSet();
    private final BitSet leftOut = new BitSet();
    private volatile @Nullable FilterUpload running;

    FilterDelivery(PushedScan scan, AgentLink link) {
        this.scan = scan;
        this.link = link;
    }

    void describe(ScanRequest.Builder request) {
        leftOut.stream().forEach(slot -> request.getJoinFiltersBuilder(slot).clearDigest());
    }

    /** Returns whether asking again can help, which ends after two rounds for each filter. */
    boolean supply(List<Integer> missingSlots) throws InterruptedException {
        boolean changed = false;
        for (int slot : missingSlots) {
            if (slot >= 0 && slot < scan.joinFilters().size() && !leftOut.get(slot)) {
                leftOut.set(slot, offered.get(slot) || !send(scan.joinFilters().get(slot)));
                offered.set(slot);
                changed = true;
            }
        }
        return changed;
    }

    /** Any thread may call this. */
    void cancel() {
        FilterUpload upload = running;
        if (upload != null) {
            upload.cancel();
        }
    }

    private boolean send(KeyFilter filter) throws InterruptedException {
        FilterOffer offer = FilterOffer.newBuilder()
                .setCostScope(scan.costScope())
                .setDigest(filter.reference().getDigest())
                .setLength(filter.storedSet().size())
                .build();
        long timeoutNanos =
                scan.settings.agentTimeout().toNanos() + SECONDS.toNanos(offer.getLength()) / SLOWEST_BYTES_PER_SECOND;
        FilterUpload upload = link.upload(offer, filter.storedSet(), timeoutNanos);
        running = upload;
        return upload.await();
    }
}
