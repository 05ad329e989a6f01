package dev.sluice.client.scan;

import dev.sluice.protocol.Value;
import java.net.URI;
import java.util.List;

/** A byte range of one file, as the engine planned it. */
public final class Split {
    final URI file;
    final long fileLength;
    final long start;
    final long end;
    final List<Value> parameters;

    /** The parameters are the values that the fragment's parameter expressions take in this split. */
    public Split(URI file, long fileLength, long start, long end, List<Value> parameters) {
        this.file = file;
        this.fileLength = fileLength;
        this.start = start;
        this.end = end;
        this.parameters = parameters;
    }

    long length() {
        return end - start;
    }
}
