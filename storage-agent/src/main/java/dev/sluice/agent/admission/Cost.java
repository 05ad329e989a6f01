package dev.sluice.agent.admission;

/**
 * What one split takes, predicted or measured.
 *
 * @param workerNanos how long it occupies a worker, with waits for blocks but without pauses for the quota
 * @param cpuNanos the part of that in which the worker computes
 * @param inputBytes what the engine would read for it
 */
public record Cost(double workerNanos, double cpuNanos, double inputBytes, double outputBytes) {}
