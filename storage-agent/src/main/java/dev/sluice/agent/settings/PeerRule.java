package dev.sluice.agent.settings;

import inet.ipaddr.HostName;
import inet.ipaddr.IPAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code peers}.
 *
 * @param host a host name, if there is no range
 * @param range an address or a CIDR range
 */
public record PeerRule(String host, @Nullable IPAddress range, int port) {
    /** The transfer port of the agent's own DataNode, so that a request cannot reach a peer's other services. */
    public static final int SAME_PORT = 0;

    public static final int ANY_PORT = -1;

    /** An IPv6 address needs brackets to take a port. */
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\*|[1-9]\\d{0,4})");

    public static PeerRule parse(String entry) {
        Matcher parts = WITH_PORT.matcher(entry);
        boolean hasPort = parts.matches();
        HostName name = new HostName(hasPort ? parts.group(1) : entry);
        IPAddress address = name.asAddress();
        // The library also reads "10.1" and "10.*" as addresses, which here are more likely slips.
        boolean wellFormed = address == null
                ? name.toString().matches("[\\w.-]+")
                : name.toString().matches(".*:.*|\\d+(\\.\\d+){3}(/\\d+)?");
        if (!name.isValid() || !wellFormed || name.getHost().isEmpty() || name.getPort() != null) {
            throw new IllegalArgumentException("'" + entry + "' is not a host name, an address or a CIDR range");
        }
        int port = !hasPort ? SAME_PORT : parts.group(2).equals("*") ? ANY_PORT : Integer.parseInt(parts.group(2));
        return new PeerRule(name.getHost(), address == null ? null : address.toPrefixBlock(), port);
    }

    public boolean allowsPort(int candidate, int ownPort) {
        return port == ANY_PORT
                ? candidate > 0 && candidate <= 0xFFFF
                : candidate == (port == SAME_PORT ? ownPort : port);
    }
}
