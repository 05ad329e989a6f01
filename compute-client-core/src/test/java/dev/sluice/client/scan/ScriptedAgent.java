package dev.sluice.client.scan;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.AgentGrpc;
import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.FilterPart;
import dev.sluice.protocol.FilterReceipt;
import dev.sluice.protocol.HandBack;
import dev.sluice.protocol.Progress;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import io.grpc.Server;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A gRPC server on loopback that answers as a test tells it to. */
final class ScriptedAgent extends AgentGrpc.AgentImplBase {
    interface Script {
        void answer(ScanRequest request, ServerCallStreamObserver<ScanResponse> stream);
    }

    final List<ScanRequest> requests = new CopyOnWriteArrayList<>();
    final AtomicInteger cancellations = new AtomicInteger();
    volatile Script script = (request, stream) -> stream.onCompleted();
    volatile Function<StreamObserver<FilterReceipt>, StreamObserver<FilterPart>> uploads = super::storeFilter;

    private final Server server;

    ScriptedAgent(String host, int port) throws IOException {
        server = NettyServerBuilder.forAddress(new InetSocketAddress(host, port))
                .addService(this)
                .build()
                .start();
    }

    int port() {
        return server.getPort();
    }

    void stop() throws InterruptedException {
        server.shutdownNow().awaitTermination();
    }

    /** Sends these messages, and ends the stream. */
    void answers(Function<ScanRequest, List<ScanResponse>> messages) {
        script = (request, stream) -> {
            messages.apply(request).forEach(stream::onNext);
            stream.onCompleted();
        };
    }

    /** Sends these messages, and then nothing. */
    void stallsAfter(ScanResponse... messages) {
        script = (request, stream) -> List.of(messages).forEach(stream::onNext);
    }

    @Override
    public void scan(ScanRequest request, StreamObserver<ScanResponse> responses) {
        ServerCallStreamObserver<ScanResponse> stream = (ServerCallStreamObserver<ScanResponse>) responses;
        stream.setOnCancelHandler(cancellations::incrementAndGet);
        requests.add(request);
        script.answer(request, stream);
    }

    @Override
    public StreamObserver<FilterPart> storeFilter(StreamObserver<FilterReceipt> receipts) {
        return uploads.apply(receipts);
    }

    static ScanResponse batch(String content) {
        return ScanResponse.newBuilder()
                .setBatch(ByteString.copyFromUtf8(content))
                .build();
    }

    static ScanResponse commit(long start, long end) {
        return ScanResponse.newBuilder()
                .setCommit(Commit.newBuilder()
                        .setRange(range(start, end))
                        .setUnits(1)
                        .setInputBytes(end - start))
                .build();
    }

    static ScanResponse handBack(long start, long end, Reason reason) {
        return ScanResponse.newBuilder()
                .setHandBack(HandBack.newBuilder().setRange(range(start, end)).setReason(reason))
                .build();
    }

    static ScanResponse refusal(Reason reason, int tailLength) {
        return ScanResponse.newBuilder()
                .setRefusal(Refusal.newBuilder().setReason(reason).setTailLength(tailLength))
                .build();
    }

    static ScanResponse progress(long workDone) {
        return ScanResponse.newBuilder()
                .setProgress(Progress.newBuilder().setWorkDone(workDone))
                .build();
    }

    private static ByteRange range(long start, long end) {
        return ByteRange.newBuilder().setStart(start).setEnd(end).build();
    }
}
