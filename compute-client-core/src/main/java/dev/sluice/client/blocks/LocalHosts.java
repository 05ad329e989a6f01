package dev.sluice.client.blocks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Which DataNode hosts are this machine. Listing interfaces is slow, so answers are kept. */
public final class LocalHosts {
    private static final Map<String, Boolean> KNOWN = new ConcurrentHashMap<>();

    private LocalHosts() {}

    public static boolean contains(String host) {
        return KNOWN.computeIfAbsent(host, LocalHosts::lookUp);
    }

    private static boolean lookUp(String host) {
        try {
            InetAddress address = InetAddress.getByName(host);
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
        } catch (IOException e) {
            return false;
        }
    }
}
