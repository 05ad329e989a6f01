package dev.sluice.bench.network;

import java.io.IOException;
import java.util.List;

/** Storage in the engine's own namespace, so that every replica is local to it. */
public final class OwnHost implements Network {
    private static final String DEVICE = "lo";

    public OwnHost(List<String> addresses) throws IOException {
        new Device(List.of(), DEVICE).bringUp(addresses);
    }

    @Override
    public List<String> storagePrefix() {
        return List.of();
    }

    @Override
    public void shape(Link wanted) {
        if (wanted.isShaped()) {
            throw new IllegalArgumentException("There is no link to shape");
        }
    }

    /** Includes what agents read from DataNodes. Loopback counts each byte as sent and again as received. */
    @Override
    public long bytesMoved() throws IOException {
        return Device.counters(DEVICE).received();
    }

    @Override
    public void close() {}
}
