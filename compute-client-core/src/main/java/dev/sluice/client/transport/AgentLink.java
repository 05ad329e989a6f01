package dev.sluice.client.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.protobuf.ByteString;
import dev.sluice.protocol.FilterOffer;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import dev.sluice.protocol.ScanRequest;
import io.grpc.ConnectivityState;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.ChannelOption;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The connection to one agent, and whether it is worth calling.
 *
 * <p>After a failure the agent is skipped for a pause, and then until a new connection has completed its HTTP/2
 * handshake. A dead or frozen agent never completes one, so it costs its timeout once and is noticed soon after it
 * returns. An agent that connects but keeps failing gets longer and longer pauses.
 */
public final class AgentLink {
    private static final Logger LOG = LoggerFactory.getLogger(AgentLink.class);

    private static final int CONNECT_TIMEOUT_MILLIS = 1000;
    private static final long FIRST_PAUSE_NANOS = MILLISECONDS.toNanos(250);
    private static final long MAX_PAUSE_NANOS = SECONDS.toNanos(60);
    private static final long PROBE_INTERVAL_NANOS = SECONDS.toNanos(1);
    private static final int MAX_WITHHELD_FILTERS = 256;
    private static final Duration WITHHOLDING_TIME = Duration.ofMinutes(1);

    private final InetSocketAddress address;
    private final ManagedChannel channel;

    private final Cache<FilterOffer, Boolean> withheldFilters = CacheBuilder.newBuilder()
            .maximumSize(MAX_WITHHELD_FILTERS)
            .expireAfterWrite(WITHHOLDING_TIME)
            .build();

    private @Nullable Reason outage;
    private long skipUntil;
    private long nextPauseNanos = FIRST_PAUSE_NANOS;

    public AgentLink(InetSocketAddress address) {
        this.address = address;
        channel = NettyChannelBuilder.forAddress(address, InsecureChannelCredentials.create())
                .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
                .maxInboundMessageSize(Limits.MAX_RESPONSE_BYTES)
                .directExecutor()
                .disableRetry()
                .build();
    }

    public ManagedChannel channel() {
        return channel;
    }

    public ScanCall call(ScanRequest request) {
        return ScanCall.start(channel, request);
    }

    public FilterUpload upload(FilterOffer offer, ByteString set, long timeoutNanos) {
        return FilterUpload.start(channel, offer, set, timeoutNanos);
    }

    /** A set that the agent did not keep is not offered for a while, or it would cross the link for every split. */
    public void withhold(FilterOffer offer) {
        withheldFilters.put(offer, true);
    }

    public boolean isWithheld(FilterOffer offer) {
        return withheldFilters.getIfPresent(offer) != null;
    }

    /** Why the agent should be skipped, or null if it may be called. */
    public synchronized @Nullable Reason outage() {
        if (outage != null && System.nanoTime() - skipUntil >= 0 && isConnected()) {
            LOG.info("The Sluice agent at {} answers again", address);
            outage = null;
        }
        return outage;
    }

    public synchronized void succeeded() {
        nextPauseNanos = FIRST_PAUSE_NANOS;
    }

    /** Calls that fail together count once. */
    public synchronized void failed(Reason reason, String detail) {
        if (outage == null) {
            LOG.warn(
                    "Skipping the Sluice agent at {} until it answers: {} ({})",
                    address,
                    Reasons.label(reason),
                    detail);
            outage = reason;
            skipUntil = System.nanoTime() + nextPauseNanos;
            nextPauseNanos = Math.min(MAX_PAUSE_NANOS, 4 * nextPauseNanos);
            // Running calls keep the old connection, which would look ready even if the agent is frozen.
            channel.enterIdle();
        }
    }

    /** Never waits: it starts connecting, and a later call finds the outcome. */
    private boolean isConnected() {
        if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
            // Starting afresh avoids gRPC's own back-off, which grows to minutes.
            channel.enterIdle();
            skipUntil = System.nanoTime() + PROBE_INTERVAL_NANOS;
        }
        return channel.getState(true) == ConnectivityState.READY;
    }
}
