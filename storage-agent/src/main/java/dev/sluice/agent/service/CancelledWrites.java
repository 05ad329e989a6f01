package dev.sluice.agent.service;

import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2Error;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2Exception;
import java.util.logging.Logger;

/** gRPC warns, with a stack trace, when a stream is cancelled while output waits to be sent. Here that is routine. */
final class CancelledWrites {
    /** Held because the logging system forgets a logger, and its filter, that nobody refers to. */
    private static final Logger TRANSPORT = Logger.getLogger("io.grpc.netty.shaded.io.grpc.netty.NettyServerHandler");

    private CancelledWrites() {}

    static void silence() {
        TRANSPORT.setFilter(entry ->
                !(entry.getThrown() instanceof Http2Exception failure && failure.error() == Http2Error.STREAM_CLOSED));
    }
}
