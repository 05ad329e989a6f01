package dev.sluice.bench.scan.measure;

import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.scan.Scan;
import dev.sluice.scan.memory.MemoryPool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Sluice's scan engine in this process, with one request for each local file. */
public final class LocalScan implements Contender {
    /** Shared by all runs, as an agent's is. */
    private static final MemoryPool MEMORY = new MemoryPool(512 << 20);

    private final Fragment fragment;
    private final FileFormat format;
    private final List<Path> paths;
    private long peakBytes;

    public LocalScan(Fragment fragment, FileFormat format, List<Path> paths) {
        this.fragment = fragment;
        this.format = format;
        this.paths = paths;
    }

    @Override
    public Result run() throws IOException {
        Served served = new Served(fragment);
        for (Path path : paths) {
            try (LocalFile file = new LocalFile(path);
                    Scan scan = new Scan(request(file), file, MEMORY)) {
                while (!scan.isFinished()) {
                    peakBytes = Math.max(peakBytes, MEMORY.reserved());
                    ScanResponse response = scan.advance();
                    if (response != null) {
                        served.add(response);
                    }
                }
            }
        }
        return served;
    }

    /** The most that any run has had charged to the pool. */
    public long peakBytes() {
        return peakBytes;
    }

    private ScanRequest request(LocalFile file) {
        return Served.request(
                fragment,
                DataFile.newBuilder().setFormat(format).setLength(file.length()).build());
    }
}
