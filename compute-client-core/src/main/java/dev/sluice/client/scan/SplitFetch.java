package dev.sluice.client.scan;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.LocalHosts;
import dev.sluice.client.cost.EngineCosts;
import dev.sluice.client.transport.AgentLink;
import dev.sluice.client.transport.ScanCall;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanRequest;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Covers one split, on a thread of its own: each replica's agent in turn takes up where the last one stopped, and the
 * engine gets the rest. However it ends, the output is complete afterwards.
 */
final class SplitFetch {
    private static final Logger LOG = LoggerFactory.getLogger(SplitFetch.class);
    private static final int MAX_AGENTS = 3;

    final Split split;
    final SplitOutput output;

    private final TaskScan task;
    private final TimeBudget budget;
    private final StreamReceiver receiver;
    /** Opens once this split has had its turn at an agent, so that a task's splits queue there in order. */
    private final CountDownLatch hadTurn = new CountDownLatch(1);

    private volatile @Nullable SplitFile file;
    private volatile @Nullable ScanCall running;
    private volatile @Nullable FilterDelivery delivery;
    private volatile @Nullable EngineCosts costs;
    private boolean askedUrgently;
    private int offeredOtherReaders;

    SplitFetch(TaskScan task, Split split) {
        this.task = task;
        this.split = split;
        output = new SplitOutput(task, split);
        budget = new TimeBudget(task.scan.settings.agentTimeout(), split.length());
        receiver = new StreamReceiver(task, output, budget);
    }

    void start(@Nullable SplitFetch previous) {
        if (split.fileLength < task.scan.settings.minFileBytes()) {
            finish(Reason.SMALL_FILE);
        } else {
            CountDownLatch previousHadTurn = previous == null ? new CountDownLatch(0) : previous.hadTurn;
            task.client.threads.execute(() -> run(previousHadTurn));
        }
    }

    /** The thread is not interrupted, because that can break the NameNode connection that the engine shares. */
    void cancel() {
        output.close();
        ScanCall call = running;
        if (call != null && !output.isComplete()) {
            call.cancel();
        }
        FilterDelivery filters = delivery;
        if (filters != null) {
            filters.cancel();
        }
    }

    /** Null until the split's replicas are known. */
    @Nullable
    EngineCosts costs() {
        return costs;
    }

    boolean hasFileChanged() {
        SplitFile located = file;
        return located != null && located.hasChanged();
    }

    private void run(CountDownLatch previousHadTurn) {
        Reason reason = Reason.INTERNAL_ERROR;
        try {
            SplitFile located = new SplitFile(task.blocks, split);
            file = located;
            costs = task.history.costs(located.agentHosts().stream().anyMatch(LocalHosts::contains));
            previousHadTurn.await();
            Reason skipped = task.weighsCosts() ? task.history.skipNextSplit() : null;
            reason = skipped != null ? skipped : askUntilNeeded(located);
        } catch (DeclinedException e) {
            LOG.debug("The engine reads {}: {}", split.file, e.detail());
            reason = e.reason();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | LinkageError e) {
            LOG.warn("The engine reads {} because Sluice failed", split.file, e);
        } finally {
            finish(reason);
        }
    }

    private void finish(Reason reasonForRest) {
        output.handBackRest(reasonForRest);
        hadTurn.countDown();
    }

    /** An agent that is too slow now may not be when the task has moved on, so only a split that is needed gives up. */
    private Reason askUntilNeeded(SplitFile located) throws DeclinedException, InterruptedException {
        while (true) {
            long moves = task.horizon.moves();
            Reason reason = askAgents(located);
            if (reason != Reason.ENGINE_FASTER || output.isClosed() || (askedUrgently && isOfferCurrent())) {
                return reason;
            }
            task.horizon.awaitMoveAfter(moves, output::isUrgent);
        }
    }

    /** If so, the task counts as a raw reader from now on. */
    private boolean isOfferCurrent() {
        EngineCosts known = costs;
        return known == null || known.isLocal() || task.linkSeat.takeBeside(offeredOtherReaders);
    }

    /** Returns the reason for whatever is left uncovered. */
    private Reason askAgents(SplitFile located) throws DeclinedException, InterruptedException {
        List<String> hosts = located.agentHosts();
        Reason reported = Reason.AGENT_UNAVAILABLE;
        for (String host : hosts.subList(0, Math.min(MAX_AGENTS, hosts.size()))) {
            task.client.turns.enter(host, split.length(), output::isUrgent);
            askedUrgently = output.isUrgent();
            Reason reason;
            try {
                reason = askAgent(host, located);
            } finally {
                task.client.turns.leave(host, split.length());
            }
            if (reason == null) {
                return Reason.INTERNAL_ERROR;
            }
            if (reason == Reason.CLIENT_BUFFER_FULL || budget.isSpent()) {
                return reason;
            }
            // Any other reason says more than that one replica has no agent.
            reported = reported == Reason.AGENT_UNAVAILABLE ? reason : reported;
        }
        return reported;
    }

    /** Returns null if nothing is left to do, or else why this agent did not finish. */
    private @Nullable Reason askAgent(String host, SplitFile located) throws DeclinedException, InterruptedException {
        InetSocketAddress address = new InetSocketAddress(host, task.scan.settings.port());
        if (address.isUnresolved()) {
            return Reason.AGENT_UNAVAILABLE;
        }
        AgentLink link = task.client.link(address);
        Reason outage = link.outage();
        if (outage != null) {
            return outage;
        }
        FilterDelivery filters = new FilterDelivery(task.scan, link, budget);
        delivery = filters;
        while (!output.isClosed()) {
            ScanRequest.Builder request = newRequest();
            located.describe(host, request.getFileBuilder());
            filters.describe(request);
            Refusal refusal = receive(link.call(request.build()));
            if (refusal == null) {
                link.succeeded();
                return null;
            }
            Reason reason = StreamReceiver.known(refusal.getReason());
            LOG.debug("{} stopped on {}: {} ({})", address, split.file, Reasons.label(reason), refusal.getDetail());
            if (!output.isClosed() && !remedy(refusal, located, filters)) {
                if (reason == Reason.AGENT_UNAVAILABLE || reason == Reason.AGENT_TIMEOUT) {
                    link.failed(reason, refusal.getDetail());
                }
                return reason;
            }
        }
        return null;
    }

    private ScanRequest.Builder newRequest() {
        long start = output.position();
        ScanRequest.Builder request = task.scan.newRequest(split, start).setQueryId(task.queryId);
        task.client.refreshLinkSpeed(task.blocks);
        EngineCosts known = costs;
        offeredOtherReaders = task.linkSeat.others();
        if (known != null && task.weighsCosts()) {
            long neededIn = output.isUrgent() ? 0 : task.horizon.remainingNanos();
            neededIn += (long) (task.client.splitsAheadOnCore() * known.computingNanos(split.end - start));
            request.setRawCost(known.offer(split.end - start, neededIn, offeredOtherReaders));
        }
        return request;
    }

    private @Nullable Refusal receive(ScanCall call) throws InterruptedException {
        running = call;
        hadTurn.countDown();
        try {
            if (output.isClosed()) {
                call.cancel();
            }
            return receiver.receive(call);
        } finally {
            running = null;
            // A complete stream ends by itself, and the agent should not count it as cancelled.
            if (!output.isComplete()) {
                call.cancel();
                output.dropPending();
            }
        }
    }

    /** Returns whether asking the same agent again can help. */
    private static boolean remedy(Refusal refusal, SplitFile located, FilterDelivery filters)
            throws DeclinedException, InterruptedException {
        switch (refusal.getReason()) {
            case TOKEN_REJECTED:
                return located.renewTokens();
            case FOOTER_NEEDED:
                return located.readTail(refusal.getTailLength());
            case FILTER_NEEDED:
                return filters.supply(refusal.getMissingFiltersList());
            default:
                return false;
        }
    }
}
