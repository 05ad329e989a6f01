package dev.sluice.testing.agent;

import static java.util.concurrent.TimeUnit.SECONDS;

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
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A call that offers a key set, driven step by step. */
final class Offer {
    private final ClientCall<FilterPart, FilterReceipt> call;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

    Offer(Channel channel, FilterOffer offer) {
        call = channel.newCall(AgentGrpc.getStoreFilterMethod(), CallOptions.DEFAULT);
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(FilterReceipt receipt) {
                        answers.add(receipt.getState().name());
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        answers.add(status.getCode().name());
                    }
                },
                new Metadata());
        call.request(2);
        call.sendMessage(FilterPart.newBuilder().setOffer(offer).build());
    }

    /** The next receipt's state, or the code of the status that ended the call. */
    String answer() throws InterruptedException {
        return answers.poll(50, SECONDS);
    }

    Offer send(ByteString chunk) {
        call.sendMessage(FilterPart.newBuilder().setChunk(chunk).build());
        return this;
    }

    void cancel() {
        call.cancel("The test gives up", null);
    }
}
