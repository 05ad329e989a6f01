package dev.sluice.agent.hadoop;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Connections between reads. The newest is used first, so that spare ones age and free their DataNode threads. */
final class IdleConnections {
    /** A DataNode closes an idle connection after four seconds by default. */
    private static final long IDLE_NANOS = Duration.ofSeconds(3).toNanos();

    private record Idle(InetSocketAddress dataNode, Connection connection, long since) {}

    private final int capacity;
    private final Deque<Idle> newestFirst = new ArrayDeque<>();

    IdleConnections(int capacity) {
        this.capacity = capacity;
    }

    synchronized @Nullable Connection take(InetSocketAddress dataNode) {
        closeSurplus();
        for (Iterator<Idle> candidates = newestFirst.iterator(); candidates.hasNext(); ) {
            Idle idle = candidates.next();
            if (idle.dataNode().equals(dataNode)) {
                candidates.remove();
                return idle.connection();
            }
        }
        return null;
    }

    synchronized void put(InetSocketAddress dataNode, Connection connection) {
        newestFirst.addFirst(new Idle(dataNode, connection, System.nanoTime()));
        closeSurplus();
    }

    private void closeSurplus() {
        while (newestFirst.size() > capacity
                || (!newestFirst.isEmpty()
                        && System.nanoTime() - newestFirst.getLast().since() > IDLE_NANOS)) {
            IOUtils.closeQuietly(newestFirst.removeLast().connection());
        }
    }
}
