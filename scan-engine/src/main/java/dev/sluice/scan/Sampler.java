package dev.sluice.scan;

import dev.sluice.protocol.Sample;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.memory.MemoryPool;
import dev.sluice.scan.sample.Deadline;
import dev.sluice.scan.sample.RangeSample;

/** Estimates what a scan would send. It checks the request and its tokens by opening that scan. */
public final class Sampler {
    private Sampler() {}

    /**
     * Works until about the deadline, and at least for one batch.
     *
     * @throws dev.sluice.scan.failure.RefusalException if the scan would be refused
     * @throws dev.sluice.scan.failure.HandBackException if the scan would hand back what was to be sampled
     */
    public static Sample sample(ScanRequest request, ByteSource source, MemoryPool memory, Deadline deadline) {
        try (Scan scan = new Scan(request, source, memory)) {
            return new RangeSample(scan.fragment, source, memory, deadline).take(scan.listUnits());
        }
    }
}
