package dev.sluice.agent.admission;

/**
 * What one split takes, predicted or measured.
 *
 * @param workerNanos how long it occupies a worker, with waits for blocks but without pauses for the quota
 * @param cpuNanos the part of that in which the worker computes
 * @param inputBytes what the engine would read for it
 */
public record Cost(double workerNanos, double cpuNanos, double inputBytes, double outputBytes) {
    private static final double READING_NANOS_PER_BYTE = 1;
    private static final double SENDING_NANOS_PER_BYTE = 3.5;

    /** What the quota is charged, which includes the threads that read blocks and send batches. */
    double processNanos() {
        return cpuNanos + READING_NANOS_PER_BYTE * inputBytes + SENDING_NANOS_PER_BYTE * outputBytes;
    }
}
