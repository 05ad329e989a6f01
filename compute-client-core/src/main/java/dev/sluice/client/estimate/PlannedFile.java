package dev.sluice.client.estimate;

import dev.sluice.client.scan.Split;
import dev.sluice.protocol.Value;
import java.net.URI;
import java.util.List;
import java.util.function.Supplier;

/** A file that a scan may read. */
public final class PlannedFile {
    final URI path;
    final long length;
    private final long modificationTime;
    private final Supplier<List<Value>> parameters;

    /** The parameters are asked for only if the file is sampled. */
    public PlannedFile(URI path, long length, long modificationTime, Supplier<List<Value>> parameters) {
        this.path = path;
        this.length = length;
        this.modificationTime = modificationTime;
        this.parameters = parameters;
    }

    long fingerprint() {
        long mixed = ((path.hashCode() * 31L + length) * 0x9E3779B97F4A7C15L + modificationTime) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 32);
    }

    Split split(long start, long end) {
        return new Split(path, length, start, end, parameters.get());
    }
}
