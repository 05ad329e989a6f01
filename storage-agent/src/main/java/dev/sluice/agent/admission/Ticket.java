package dev.sluice.agent.admission;

import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import java.util.function.ToDoubleFunction;

/** An admitted split: what was predicted for it, and what it has taken so far. */
public final class Ticket {
    final ScanRequest request;
    private final Cost predicted;
    private final double chanceOfUnit;

    private double workerNanos;
    private double pausedNanos;
    private double cpuNanos;
    private double inputBytes;
    private double outputBytes;
    private boolean hasUnit;
    private boolean handedBack;
    private boolean parked;

    Ticket(ScanRequest request, Cost predicted, double chanceOfUnit) {
        this.chanceOfUnit = chanceOfUnit;
        this.request = request;
        this.predicted = predicted;
    }

    /** A pause for the quota, within the turn that is counted next. It is no part of the split's own cost. */
    public synchronized void countPause(long nanos) {
        pausedNanos += (double) nanos;
    }

    public synchronized void countTurn(long turnNanos, long turnCpuNanos) {
        workerNanos += (double) turnNanos - pausedNanos;
        pausedNanos = 0;
        cpuNanos += (double) turnCpuNanos;
    }

    public synchronized void countSent(ScanResponse response) {
        outputBytes += response.getBatch().size();
        inputBytes += (double) response.getCommit().getInputBytes();
        hasUnit |= response.hasBatch() || response.getCommit().getUnits() > 0;
        handedBack |= response.hasHandBack();
    }

    /** A scan whose client is not reading delays nobody. */
    public synchronized void setParked(boolean isParked) {
        parked = isParked;
    }

    /** A scan that has overrun its prediction is taken to need as much again as it has overrun. */
    synchronized double remaining(ToDoubleFunction<Cost> time) {
        double chance = workerNanos > 0 ? 1 : chanceOfUnit;
        return parked ? 0 : chance * Math.abs(time.applyAsDouble(predicted) - time.applyAsDouble(spent()));
    }

    synchronized boolean hasUnit() {
        return hasUnit;
    }

    synchronized boolean hasHandedBack() {
        return handedBack;
    }

    synchronized Cost spent() {
        return new Cost(workerNanos, cpuNanos, inputBytes, outputBytes);
    }
}
