package dev.sluice.agent.admission;

import dev.sluice.protocol.RawCost;
import dev.sluice.protocol.ScanRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes a split only if it will be done before the engine would have read it. As the queue grows, so does the predicted
 * wait, and the engine gets exactly what does not fit.
 */
public final class Admission {
    /**
     * How much longer than an agent an engine is taken to compute, until its client has measured that. These are low on
     * purpose: guessing too low causes a raw read, which corrects the guess.
     */
    private static final double ENGINE_FACTOR_FOR_ROWS = 2;

    private static final double ENGINE_FACTOR_FOR_AGGREGATES = 4;

    private final int workers;
    private final CostModel model;
    private final Set<Ticket> admitted = new HashSet<>();

    public Admission(double cores, int workers) {
        this.workers = workers;
        model = new CostModel(cores);
    }

    /** Returns null if the engine is faster. Otherwise the ticket must be given to {@link #release}. */
    public synchronized @Nullable Ticket admit(ScanRequest request, long now) {
        Cost cost = model.predict(request);
        if (request.hasRawCost() && !pays(request, cost, model.needsProbe(request, cost, now))) {
            return null;
        }
        model.admitted(request, now);
        Ticket ticket = new Ticket(request, cost.workerNanos());
        admitted.add(ticket);
        return ticket;
    }

    /** Only a split that was served whole shows what serving costs. */
    public synchronized void release(Ticket ticket, boolean completed) {
        if (admitted.remove(ticket) && completed && !ticket.hasHandedBack()) {
            model.measured(ticket.request, ticket.spent());
        }
    }

    private boolean pays(ScanRequest request, Cost cost, boolean isProbe) {
        double saved = savedNanos(request, cost);
        // Idle time is no reason to burn more than is saved: the agent may share its cores with the engine.
        if (!isProbe && cost.cpuNanos() > saved) {
            return false;
        }
        double finish = finishNanos(request.getQueryId(), isProbe ? 0 : cost.workerNanos());
        double taskWait = finish - (double) request.getRawCost().getNeededInNanos();
        // One split in the queue keeps a worker busy. Waiting beyond that adds no throughput, so it counts twice:
        // otherwise the queue would grow until pushing was exactly as slow as reading raw, with the link idle.
        double needlessWait = Math.max(0, taskWait - 2 * cost.workerNanos());
        return taskWait + needlessWait <= Math.max(0, saved);
    }

    /** The task's time that serving the split saves. */
    private static double savedNanos(ScanRequest request, Cost cost) {
        RawCost raw = request.getRawCost();
        double discardedBytes = cost.inputBytes() - cost.outputBytes();
        double discardedShare = cost.inputBytes() > 0 ? discardedBytes / cost.inputBytes() : 1;
        double factor = request.getFragment().hasAggregation() ? ENGINE_FACTOR_FOR_AGGREGATES : ENGINE_FACTOR_FOR_ROWS;
        double engine = raw.hasEngineNanos() ? raw.getEngineNanos() : factor * cost.cpuNanos() * discardedShare;
        return engine + raw.getLinkNanosPerByte() * discardedBytes;
    }

    /** A query's scans run in order, and meanwhile each other query gets at most as much time. */
    private double finishNanos(long query, double runNanos) {
        Map<Long, Double> backlogs = new HashMap<>(Map.of(query, runNanos));
        admitted.forEach(ticket -> backlogs.merge(ticket.request.getQueryId(), ticket.remainingNanos(), Double::sum));
        double own = backlogs.getOrDefault(query, runNanos);
        double shared = backlogs.values().stream()
                .mapToDouble(backlog -> Math.min(backlog, own))
                .sum();
        return Math.max(runNanos, shared / workers);
    }
}
