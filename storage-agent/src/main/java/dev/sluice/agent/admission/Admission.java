package dev.sluice.agent.admission;

import dev.sluice.protocol.RawCost;
import dev.sluice.protocol.ScanRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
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

    /** What the client's network threads spend on output, which its task's own timing does not show. */
    private static final double RECEIVING_NANOS_PER_BYTE = 2;

    private final double cores;
    private final int workers;
    private final DoubleSupplier creditNanos;
    private final CostModel model = new CostModel();
    private final Set<Ticket> admitted = new HashSet<>();

    /** The credit is the CPU time that the quota allows at once. */
    public Admission(double cores, int workers, DoubleSupplier creditNanos) {
        this.cores = cores;
        this.workers = workers;
        this.creditNanos = creditNanos;
    }

    public synchronized boolean wouldAdmit(ScanRequest request, long now) {
        Cost cost = model.predict(request);
        return !request.hasRawCost() || pays(request, cost, model.needsProbe(request, sustainedNanos(cost), now));
    }

    /** Returns null if the engine is faster. Otherwise the ticket must be given to {@link #release}. */
    public synchronized @Nullable Ticket admit(ScanRequest request, long now) {
        if (!wouldAdmit(request, now)) {
            return null;
        }
        model.admitted(request, now);
        Ticket ticket = new Ticket(request, model.predict(request), model.chanceOfUnit(request));
        admitted.add(ticket);
        return ticket;
    }

    /** Only a split that was served whole, and owns a unit, shows what serving costs. */
    public synchronized void release(Ticket ticket, boolean completed) {
        if (admitted.remove(ticket) && completed && !ticket.hasHandedBack()) {
            model.counted(ticket.request, ticket.hasUnit());
            if (ticket.hasUnit()) {
                model.measured(ticket.request, ticket.spent());
            }
        }
    }

    private boolean pays(ScanRequest request, Cost cost, boolean isProbe) {
        double saved = savedNanos(request, cost);
        // Idle time is no reason to burn more than is saved: the agent may share its cores with the engine.
        if (!isProbe && cost.processNanos() > saved) {
            return false;
        }
        double finish = finishNanos(request.getQueryId(), isProbe ? new Cost(0, 0, 0, 0) : cost);
        double taskWait = finish - (double) request.getRawCost().getNeededInNanos();
        // One split in the queue keeps a worker busy. Waiting beyond that adds no throughput, so it counts twice:
        // otherwise the queue would grow until pushing was exactly as slow as reading raw, with the link idle.
        double needlessWait = Math.max(0, taskWait - 2 * sustainedNanos(cost));
        return taskWait + needlessWait <= Math.max(0, saved);
    }

    /** The task's time that serving the split saves. */
    private static double savedNanos(ScanRequest request, Cost cost) {
        RawCost raw = request.getRawCost();
        double discardedBytes = cost.inputBytes() - cost.outputBytes();
        double discardedShare = cost.inputBytes() > 0 ? discardedBytes / cost.inputBytes() : 1;
        double factor = request.getFragment().hasAggregation() ? ENGINE_FACTOR_FOR_AGGREGATES : ENGINE_FACTOR_FOR_ROWS;
        double engine = raw.hasEngineNanos() ? raw.getEngineNanos() : factor * cost.cpuNanos() * discardedShare;
        return engine + raw.getLinkNanosPerByte() * discardedBytes - RECEIVING_NANOS_PER_BYTE * cost.outputBytes();
    }

    /** A split's run time on an agent that has used up its credit. */
    private double sustainedNanos(Cost cost) {
        return Math.max(cost.workerNanos(), cost.processNanos() / cores);
    }

    /** A split ends once both the workers and the quota have got through it and what goes before it. */
    private double finishNanos(long query, Cost cost) {
        double byWorkers = Math.max(cost.workerNanos(), backlog(query, cost, Cost::workerNanos) / workers);
        double cpu = backlog(query, cost, Cost::processNanos);
        return cpu == 0 ? byWorkers : Math.max(byWorkers, (cpu - creditNanos.getAsDouble()) / cores);
    }

    /** A query's scans run in order, and meanwhile each other query gets at most as much time. */
    private double backlog(long query, Cost added, ToDoubleFunction<Cost> time) {
        Map<Long, Double> backlogs = new HashMap<>();
        admitted.forEach(ticket -> backlogs.merge(ticket.request.getQueryId(), ticket.remaining(time), Double::sum));
        double own = backlogs.merge(query, time.applyAsDouble(added), Double::sum);
        return backlogs.values().stream()
                .mapToDouble(backlog -> Math.min(backlog, own))
                .sum();
    }
}
