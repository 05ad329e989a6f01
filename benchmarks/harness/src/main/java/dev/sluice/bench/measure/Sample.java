package dev.sluice.bench.measure;

import dev.sluice.bench.runner.Outcome;

/** One run of a workload. The CPU time is that of the engine, HDFS and the agents together. */
public record Sample(double millis, long bytes, long cpuMillis, Outcome outcome) {}
