package dev.sluice.agent.blocks;

import dev.sluice.agent.settings.PeerRule;
import dev.sluice.protocol.Replica;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The other DataNodes that the operator lets this agent read from. A replica in a request is only a claim, so the
 * address connected to is always the very name or number that a rule matched, and no other name is looked up.
 */
public final class Peers {
    private final List<PeerRule> rules;
    private final int ownPort;

    public Peers(List<PeerRule> rules, int ownPort) {
        this.rules = List.copyOf(rules);
        this.ownPort = ownPort;
    }

    public int ruleCount() {
        return rules.size();
    }

    /** Where to read the replica, not yet resolved, or null if no rule allows it. */
    @Nullable
    InetSocketAddress addressOf(Replica replica) {
        // A DataNode's host name may itself be an address, and is then the one that it listens on.
        IPAddress named = literal(replica.getHostName());
        IPAddress address = named != null ? named : literal(replica.getIpAddress());
        int port = replica.getTransferPort();
        for (PeerRule rule : rules) {
            IPAddress range = rule.range();
            if (!rule.allowsPort(port, ownPort)) {
                continue;
            }
            if (range == null && rule.host().equalsIgnoreCase(replica.getHostName())) {
                return InetSocketAddress.createUnresolved(rule.host(), port);
            }
            if (range != null && address != null && range.contains(address)) {
                return InetSocketAddress.createUnresolved(address.toCanonicalString(), port);
            }
        }
        return null;
    }

    private static @Nullable IPAddress literal(String text) {
        IPAddress address = text.isEmpty() ? null : new IPAddressString(text).getAddress();
        return address == null || address.isMultiple() || address.isPrefixed() ? null : address;
    }
}
