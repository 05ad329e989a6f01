package dev.sluice.agent.admission;

import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;

/** An admitted split: what was predicted for it, and what it has taken so far. */
public final class Ticket {
    final ScanRequest request;
    private final double predictedNanos;

    private double workerNanos;
    private double cpuNanos;
    private double inputBytes;
    private double outputBytes;
    private boolean handedBack;
    private boolean parked;

    Ticket(ScanRequest request, double predictedNanos) {
        this.request = request;
        this.predictedNanos = predictedNanos;
    }

    public synchronized void countTurn(long turnNanos, long turnCpuNanos) {
        workerNanos += (double) turnNanos;
        cpuNanos += (double) turnCpuNanos;
    }

    public synchronized void countSent(ScanResponse response) {
        outputBytes += response.getBatch().size();
        inputBytes += (double) response.getCommit().getInputBytes();
        handedBack |= response.hasHandBack();
    }

    /** A scan whose client is not reading delays nobody. */
    public synchronized void setParked(boolean isParked) {
        parked = isParked;
    }

    /** A scan that has overrun its prediction is taken to need as much again as it has overrun. */
    synchronized double remainingNanos() {
        return parked ? 0 : Math.abs(predictedNanos - workerNanos);
    }

    synchronized boolean hasHandedBack() {
        return handedBack;
    }

    synchronized Cost spent() {
        return new Cost(workerNanos, cpuNanos, inputBytes, outputBytes);
    }
}
