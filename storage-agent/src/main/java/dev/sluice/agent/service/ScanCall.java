package dev.sluice.agent.service;

import dev.sluice.agent.admission.Admission;
import dev.sluice.agent.admission.Ticket;
import dev.sluice.agent.monitoring.Metrics;
import dev.sluice.protocol.Progress;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.scan.Scan;
import dev.sluice.scan.failure.RefusalException;
import io.grpc.stub.ServerCallStreamObserver;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One request from arrival to its last message. It works in turns on the workers, and while its client is not reading
 * it is parked and holds no thread. Only a worker in its turn touches the scan; the stream is guarded by this object.
 */
final class ScanCall {
    private static final Logger LOG = LoggerFactory.getLogger(ScanCall.class);

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** The longest that one query keeps a worker from the next. */
    private static final long TURN_NANOS = Duration.ofMillis(100).toNanos();

    private static final long MAX_PARKED_NANOS = Duration.ofSeconds(60).toNanos();

    /** What may be on its way before the scan pauses. gRPC's 32 KiB would pause it after every batch. */
    private static final int SEND_AHEAD_BYTES = 2 << 20;

    /** Refusals that are not worth a line in the log. */
    private static final Set<Reason> ROUTINE = Set.of(Reason.FOOTER_NEEDED, Reason.FILTER_NEEDED, Reason.ENGINE_FASTER);

    private final ScanRequest request;
    private final Supplier<Scan> opener;
    private final Admission admission;
    private final ServerCallStreamObserver<ScanResponse> stream;
    private final Workers workers;
    private final Metrics metrics;
    private final Consumer<ScanCall> onEnd;
    private final long arrivedAt = System.nanoTime();

    private @Nullable Scan scan;
    private volatile @Nullable Ticket ticket;
    private volatile boolean ended;
    private boolean parked;
    private long parkedAt;

    ScanCall(
            ScanRequest request,
            Supplier<Scan> opener,
            Admission admission,
            ServerCallStreamObserver<ScanResponse> stream,
            Workers workers,
            Metrics metrics,
            Consumer<ScanCall> onEnd) {
        this.request = request;
        this.admission = admission;
        this.opener = opener;
        this.stream = stream;
        this.workers = workers;
        this.metrics = metrics;
        this.onEnd = onEnd;
    }

    void start(boolean fitsInMemory, List<Integer> missingFilters) {
        stream.setOnReadyThreshold(SEND_AHEAD_BYTES);
        stream.setOnReadyHandler(this::wake);
        stream.setOnCancelHandler(() -> end(Metrics.Outcome.CANCELLED, Reason.REASON_UNSPECIFIED));
        // A filter is asked for only if the scan would run, but the fragment's probe is not spent on this call.
        if (!missingFilters.isEmpty() && admission.wouldAdmit(request, arrivedAt)) {
            refuse(Refusal.newBuilder()
                    .setReason(Reason.FILTER_NEEDED)
                    .setDetail("a join filter is not stored here")
                    .addAllMissingFilters(missingFilters)
                    .build());
            return;
        }
        Ticket admitted = missingFilters.isEmpty() ? admission.admit(request, arrivedAt) : null;
        ticket = admitted;
        if (admitted == null) {
            refuse(Reason.ENGINE_FASTER, "reading raw is predicted to end sooner");
        } else if (!fitsInMemory || !workers.admit(request.getQueryId(), () -> takeTurn(admitted))) {
            refuse(Reason.AGENT_BUSY, "there is no room for another scan");
        }
    }

    synchronized void tick() {
        if (!parked) {
            if (stream.isReady()) {
                send(ScanResponse.newBuilder()
                        .setProgress(Progress.newBuilder().setWorkDone(workers.steps()))
                        .build());
            }
        } else if (System.nanoTime() - parkedAt > MAX_PARKED_NANOS) {
            refuse(Reason.AGENT_BUSY, "the client stopped reading");
        }
    }

    private void takeTurn(Ticket admitted) {
        long startedAt = System.nanoTime();
        long cpuAtStart = THREADS.getCurrentThreadCpuTime();
        boolean goesOn = false;
        try {
            goesOn = !ended && work(admitted, startedAt + TURN_NANOS);
        } catch (RefusalException e) {
            refuse(e.refusal());
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            LOG.error("A scan failed unexpectedly", e);
            refuse(Reason.INTERNAL_ERROR, "see the agent's log");
        }
        long turnNanos = System.nanoTime() - startedAt;
        metrics.countWork(turnNanos);
        admitted.countTurn(turnNanos, THREADS.getCurrentThreadCpuTime() - cpuAtStart);
        if (goesOn) {
            scheduleNextTurn(admitted);
        } else if (scan != null) {
            if (scan.isFinished()) {
                end(Metrics.Outcome.COMPLETED, Reason.REASON_UNSPECIFIED);
            }
            scan.close();
        }
    }

    /** Returns whether there is more to do. */
    private boolean work(Ticket admitted, long deadline) {
        if (scan == null) {
            scan = opener.get();
        }
        while (!ended) {
            admitted.countPause(workers.beginStep());
            ScanResponse response = scan.advance();
            if (response != null) {
                admitted.countSent(response);
                send(response);
            }
            if (scan.isFinished()) {
                return false;
            }
            if ((response != null && !stream.isReady()) || System.nanoTime() - deadline > 0) {
                return true;
            }
        }
        return false;
    }

    private synchronized void scheduleNextTurn(Ticket admitted) {
        admitted.setParked(!stream.isReady());
        parked = true;
        parkedAt = System.nanoTime();
        wake();
    }

    /** An ended call gets one more turn, in which it frees its scan. */
    private synchronized void wake() {
        Ticket admitted = ticket;
        if (admitted != null && parked && (ended || stream.isReady())) {
            parked = false;
            admitted.setParked(false);
            workers.resume(request.getQueryId(), () -> takeTurn(admitted));
        }
    }

    private synchronized void send(ScanResponse response) {
        if (!ended) {
            metrics.countSent(response);
            stream.onNext(response);
        }
    }

    private void refuse(Reason reason, String detail) {
        refuse(Refusal.newBuilder().setReason(reason).setDetail(detail).build());
    }

    private synchronized void refuse(Refusal refusal) {
        if (!ROUTINE.contains(refusal.getReason())) {
            LOG.info("Refused a scan as {}: {}", Reasons.label(refusal.getReason()), refusal.getDetail());
        }
        send(ScanResponse.newBuilder().setRefusal(refusal).build());
        end(Metrics.Outcome.REFUSED, refusal.getReason());
    }

    private synchronized void end(Metrics.Outcome outcome, Reason reason) {
        if (ended) {
            return;
        }
        ended = true;
        Ticket admitted = ticket;
        if (admitted != null) {
            admission.release(admitted, outcome == Metrics.Outcome.COMPLETED);
        }
        metrics.countScan(outcome, reason, System.nanoTime() - arrivedAt);
        if (outcome != Metrics.Outcome.CANCELLED) {
            stream.onCompleted();
        }
        onEnd.accept(this);
        wake();
    }
}
