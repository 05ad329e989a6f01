package dev.sluice.bench.measure;

import dev.sluice.bench.runner.Answer;

/** One run of one query. The CPU time is that of the engine, HDFS and the agent together. */
public record Sample(double millis, long bytes, long cpuMillis, Answer answer) {}
