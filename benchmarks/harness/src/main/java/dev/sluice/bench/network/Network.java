package dev.sluice.bench.network;

import java.io.IOException;
import java.util.List;

/** What lies between the engine, which is in this process's namespace, and storage. See {@link Isolation}. */
public interface Network extends AutoCloseable {
    /** There is room for five. */
    static String dataNodeAddress(int index) {
        return "10.74.20." + (2 + index);
    }

    /** Runs the command that follows it on the storage side. */
    List<String> storagePrefix();

    /** Limits both directions. */
    void shape(Link wanted) throws IOException;

    /** Everything that has crossed in either direction, headers included. */
    long bytesMoved() throws IOException;

    @Override
    void close();
}
