package dev.sluice.agent.quota;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.scan.failure.RefusalException;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;

/**
 * Bounds the batches that wait for slow clients, over all streams. A stream gets the window that it asks for only while
 * half of the limit is free, and a batch that would pass the limit makes {@code onNext} throw a {@link RefusalException}.
 * gRPC does not say how much a stream has queued, so each is charged the most that it can have.
 */
public final class SendQuota implements ServerInterceptor {
    private static final int NARROW_WINDOW = 32 << 10;

    private final long limit;
    private long charged;

    public SendQuota(long limit) {
        this.limit = limit;
    }

    public synchronized long charged() {
        return charged;
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        ChargedCall<Q, R> chargedCall = new ChargedCall<>(call);
        return new SimpleForwardingServerCallListener<>(next.startCall(chargedCall, headers)) {
            @Override
            public void onComplete() {
                chargedCall.release();
                super.onComplete();
            }

            @Override
            public void onCancel() {
                chargedCall.release();
                super.onCancel();
            }
        };
    }

    /** Its fields are guarded by the quota. */
    private final class ChargedCall<Q, R> extends SimpleForwardingServerCall<Q, R> {
        private int window = NARROW_WINDOW;
        private int wantedWindow = NARROW_WINDOW;
        private long queuedAtMost;
        private long held;
        private boolean released;

        ChargedCall(ServerCall<Q, R> call) {
            super(call);
            call.setOnReadyThreshold(NARROW_WINDOW);
        }

        @Override
        public void setOnReadyThreshold(int bytes) {
            synchronized (SendQuota.this) {
                wantedWindow = bytes;
            }
        }

        @Override
        public void sendMessage(R message) {
            if (message instanceof ScanResponse response && response.hasBatch()) {
                charge(response.getSerializedSize());
            }
            super.sendMessage(message);
        }

        private void charge(int bytes) {
            synchronized (SendQuota.this) {
                if (released) {
                    return;
                }
                long queued = bytes + (isReady() ? Math.min(queuedAtMost, window) : queuedAtMost);
                if (queued >= window && window < wantedWindow && charged + wantedWindow <= limit / 2) {
                    window = wantedWindow;
                    super.setOnReadyThreshold(window);
                }
                long needed = Math.max(queued, window);
                if (charged - held + needed > limit) {
                    throw new RefusalException(Reason.AGENT_BUSY, "the memory for unsent output is used up");
                }
                charged += needed - held;
                held = needed;
                queuedAtMost = queued;
            }
        }

        void release() {
            synchronized (SendQuota.this) {
                released = true;
                charged -= held;
                held = 0;
            }
        }
    }
}
