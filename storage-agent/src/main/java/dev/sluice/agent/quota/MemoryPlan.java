package dev.sluice.agent.quota;

import java.util.List;

/**
 * Divides the resident memory of the whole process between the JVM itself, network buffers and the heap.
 *
 * @param total in bytes, like every size here
 */
public record MemoryPlan(long total, int workers) {
    private static final long MIB = 1 << 20;

    /** The JVM's libraries and tables, classes, compiled code, the compilers' scratch space and the standing threads. */
    private static final long RUNTIME = 144 * MIB;

    /** The stacks of a worker and its readers, and their codecs' native state. */
    private static final long RUNTIME_PER_WORKER = 4 * MIB;

    private static final long MAX_CLASSES = 80 * MIB;
    private static final long MAX_COMPILED_CODE = 48 * MIB;

    /** What an idle agent keeps on the heap. */
    private static final long STANDING_HEAP = 16 * MIB;

    private static final int WORKERS_PER_NETWORK_THREAD = 4;

    static long minimum(int workers) {
        return (256 + 16L * (workers - 1)) * MIB;
    }

    /** The collector's tables grow with the heap. */
    public long heap() {
        return total - total / 128 - RUNTIME - RUNTIME_PER_WORKER * workers - directBuffers();
    }

    /** Responses on their way out. The other direct buffers hold requests, blocks being read and the allocator's slack. */
    public long sendBuffers() {
        return (directBuffers() - 4 * MIB * workers) * 2 / 3;
    }

    /**
     * What scans may hold. It fits the old generation with room for garbage and for what is not charged to a scan.
     *
     * @param actualHeap less than planned if the JVM was not started with {@link #jvmOptions}
     */
    public long scanPool(long actualHeap) {
        long heap = Math.min(heap(), actualHeap);
        return Math.max(0, heap - youngGeneration(heap) - STANDING_HEAP) * 2 / 3;
    }

    public List<String> jvmOptions() {
        long young = youngGeneration(heap());
        return List.of(
                "-Xmx" + mebibytes(heap()),
                // Each time the heap grows costs a full collection. Pages are not resident until they are used.
                "-Xms" + mebibytes(Math.min(heap(), 4 * young)),
                "-Xmn" + mebibytes(young),
                "-XX:MaxDirectMemorySize=" + mebibytes(directBuffers()),
                "-XX:MaxMetaspaceSize=" + mebibytes(MAX_CLASSES),
                "-XX:MetaspaceSize=" + mebibytes(MAX_CLASSES),
                "-XX:ReservedCodeCacheSize=" + mebibytes(MAX_COMPILED_CODE),
                "-Dio.grpc.netty.shaded.io.netty.eventLoopThreads=" + (1 + workers / WORKERS_PER_NETWORK_THREAD));
    }

    private long directBuffers() {
        return Math.min(total / 8, 128 * MIB * workers) + 2 * MIB * (workers - 1);
    }

    private long youngGeneration(long heap) {
        return Math.min(heap / 5, 96 * MIB * workers);
    }

    private static String mebibytes(long bytes) {
        return bytes / MIB + "m";
    }
}
