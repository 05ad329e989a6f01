package dev.sluice.agent.estimate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sluice.agent.monitoring.Metrics;
import dev.sluice.agent.monitoring.Metrics.Outcome;
import dev.sluice.agent.service.RequestMemory;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.EstimateRequest;
import dev.sluice.protocol.EstimateResponse;
import dev.sluice.protocol.EstimatorGrpc;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.scan.Sampler;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.memory.MemoryPool;
import dev.sluice.scan.sample.Deadline;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes samples on one thread of its own, since a planner cannot wait for a scan's turn to end. */
public final class EstimateService extends EstimatorGrpc.EstimatorImplBase {
    private static final Logger LOG = LoggerFactory.getLogger(EstimateService.class);
    private static final int MAX_WAITING = 8;
    private static final int MAX_BUDGET_MILLIS = 1000;

    private final Function<DataFile, ByteSource> opener;
    private final MemoryPool memory;
    private final Metrics metrics;
    private final Runnable pace;
    private final Executor thread = new ThreadPoolExecutor(
            1,
            1,
            0,
            MILLISECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            Thread.ofPlatform().name("sluice-sampler").daemon().factory());

    /** @param pace pauses its caller while the process is over its CPU quota. It runs after each answer. */
    public EstimateService(Function<DataFile, ByteSource> opener, MemoryPool memory, Metrics metrics, Runnable pace) {
        this.opener = opener;
        this.memory = memory;
        this.metrics = metrics;
        this.pace = pace;
    }

    @Override
    public void estimate(EstimateRequest request, StreamObserver<EstimateResponse> responses) {
        ServerCallStreamObserver<EstimateResponse> stream = (ServerCallStreamObserver<EstimateResponse>) responses;
        // The planner's wait has begun, so time in the queue counts against the budget.
        long arrival = System.nanoTime();
        long budget = MILLISECONDS.toNanos(Math.min(request.getBudgetMillis(), MAX_BUDGET_MILLIS));
        Deadline deadline = new Deadline(System::nanoTime, budget);
        MemoryAccount held = memory.openAccount();
        // With a handler, answering a cancelled call does nothing instead of throwing.
        stream.setOnCancelHandler(() -> {});
        Runnable work = () -> {
            try (held) {
                if (stream.isCancelled()) {
                    metrics.countEstimate(Outcome.CANCELLED, Reason.REASON_UNSPECIFIED, System.nanoTime() - arrival);
                } else {
                    send(stream, answer(request.getScan(), deadline), arrival);
                }
            }
            pace.run();
        };
        if (!RequestMemory.reserve(request.getScan(), held) || !enqueue(work)) {
            held.close();
            send(stream, refusal(Reason.AGENT_BUSY, "there is no room for another estimate"), arrival);
        }
    }

    private boolean enqueue(Runnable work) {
        try {
            thread.execute(work);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    private EstimateResponse answer(ScanRequest scan, Deadline deadline) {
        try {
            return EstimateResponse.newBuilder()
                    .setSample(Sampler.sample(scan, opener.apply(scan.getFile()), memory, deadline))
                    .build();
        } catch (RefusalException e) {
            return EstimateResponse.newBuilder().setRefusal(e.refusal()).build();
        } catch (HandBackException e) {
            return refusal(e.reason(), String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            LOG.error("An estimate failed unexpectedly", e);
            return refusal(Reason.INTERNAL_ERROR, "see the agent's log");
        }
    }

    private static EstimateResponse refusal(Reason reason, String detail) {
        return EstimateResponse.newBuilder()
                .setRefusal(Refusal.newBuilder().setReason(reason).setDetail(detail))
                .build();
    }

    private void send(StreamObserver<EstimateResponse> stream, EstimateResponse response, long arrival) {
        metrics.countEstimate(
                response.hasSample() ? Outcome.COMPLETED : Outcome.REFUSED,
                response.getRefusal().getReason(),
                System.nanoTime() - arrival);
        stream.onNext(response);
        stream.onCompleted();
    }
}
