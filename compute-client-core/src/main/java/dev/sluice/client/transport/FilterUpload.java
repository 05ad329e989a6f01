package dev.sluice.client.transport;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.AgentGrpc;
import dev.sluice.protocol.FilterOffer;
import dev.sluice.protocol.FilterPart;
import dev.sluice.protocol.FilterReceipt;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers one key set to an agent, and sends it only if the agent has it from nobody else. */
public final class FilterUpload {
    private static final Logger LOG = LoggerFactory.getLogger(FilterUpload.class);
    private static final int CHUNK_BYTES = 128 << 10;

    private final ClientCall<FilterPart, FilterReceipt> call;
    private final ByteString set;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean stored;
    private boolean wanted;
    private boolean cancelled;
    private int sent;

    private FilterUpload(ClientCall<FilterPart, FilterReceipt> call, ByteString set) {
        this.call = call;
        this.set = set;
    }

    static FilterUpload start(Channel channel, FilterOffer offer, ByteString set, long timeoutNanos) {
        CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(timeoutNanos, NANOSECONDS);
        FilterUpload upload = new FilterUpload(channel.newCall(AgentGrpc.getStoreFilterMethod(), options), set);
        upload.call.start(upload.new Listener(), new Metadata());
        upload.call.sendMessage(FilterPart.newBuilder().setOffer(offer).build());
        // Only now, so that no receipt makes another thread send while this one does.
        upload.call.request(2);
        return upload;
    }

    /** Waits no longer than the timeout, and returns whether the agent now holds the set. */
    public boolean await() throws InterruptedException {
        ended.await();
        return stored;
    }

    /** Any thread may call this. */
    public synchronized void cancel() {
        cancelled = true;
        call.cancel("The client no longer needs this filter", null);
    }

    private synchronized void sendWhileReady() {
        while (wanted && !cancelled && sent < set.size() && call.isReady()) {
            int start = sent;
            sent = Math.min(set.size(), start + CHUNK_BYTES);
            call.sendMessage(
                    FilterPart.newBuilder().setChunk(set.substring(start, sent)).build());
        }
    }

    private final class Listener extends ClientCall.Listener<FilterReceipt> {
        @Override
        public void onMessage(FilterReceipt receipt) {
            stored = receipt.getState() == FilterReceipt.State.STORED;
            wanted = receipt.getState() == FilterReceipt.State.WANTED;
            sendWhileReady();
        }

        @Override
        public void onReady() {
            sendWhileReady();
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            if (!stored) {
                LOG.debug("An agent did not store a join filter: {} ({})", status.getCode(), status.getDescription());
            }
            ended.countDown();
        }
    }
}
