package dev.sluice.agent.service;

import com.google.common.base.Ticker;
import dev.sluice.agent.admission.Admission;
import dev.sluice.agent.filters.FilterStore;
import dev.sluice.agent.filters.HeldSets;
import dev.sluice.agent.filters.Uploads;
import dev.sluice.agent.monitoring.Metrics;
import dev.sluice.protocol.AgentGrpc;
import dev.sluice.protocol.FilterPart;
import dev.sluice.protocol.FilterReceipt;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.scan.Scan;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.memory.MemoryPool;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** The gRPC service. Its callbacks run on network threads, so they only queue work. */
public final class ScanService extends AgentGrpc.AgentImplBase {
    private static final long PROGRESS_MILLIS = 500;

    private final BiFunction<ScanRequest, HeldSets, Scan> opener;
    private final FilterStore filters;
    private final Uploads uploads;
    private final MemoryPool memory;
    private final Workers workers;
    private final Admission admission;
    private final Metrics metrics;
    private final Set<ScanCall> calls = ConcurrentHashMap.newKeySet();

    public ScanService(
            BiFunction<ScanRequest, HeldSets, Scan> opener, MemoryPool memory, Workers workers, Metrics metrics) {
        this.memory = memory;
        this.opener = opener;
        this.workers = workers;
        this.metrics = metrics;
        admission = new Admission(workers.quota().cores(), workers.count(), workers.quota()::creditNanos);
        filters = new FilterStore(memory, Ticker.systemTicker());
        uploads = new Uploads(filters, metrics.registry(), workers.quota()::pace);
        CancelledWrites.silence();
        TimerTask tick = new TimerTask() {
            @Override
            public void run() {
                calls.forEach(ScanCall::tick);
            }
        };
        new Timer("sluice-progress", true).schedule(tick, PROGRESS_MILLIS, PROGRESS_MILLIS);
    }

    @Override
    public void scan(ScanRequest request, StreamObserver<ScanResponse> responses) {
        MemoryAccount held = memory.openAccount();
        HeldSets sets = filters.hold(request);
        ScanCall call = new ScanCall(
                request,
                () -> opener.apply(request, sets),
                admission,
                (ServerCallStreamObserver<ScanResponse>) responses,
                workers,
                metrics,
                ended -> {
                    calls.remove(ended);
                    held.close();
                    sets.close();
                });
        calls.add(call);
        call.start(RequestMemory.reserve(request, held), sets.missingSlots());
    }

    @Override
    public StreamObserver<FilterPart> storeFilter(StreamObserver<FilterReceipt> receipts) {
        return uploads.accept((ServerCallStreamObserver<FilterReceipt>) receipts);
    }
}
