package dev.sluice.client.scan;

import dev.sluice.client.cost.ScanHistory;
import dev.sluice.client.transport.ScanCall;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.protocol.batch.MalformedBatchException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves the messages of one split's calls into its output, within its time budget. */
final class StreamReceiver {
    private final SplitOutput output;
    private final ScanCounters counters;
    private final ScanHistory history;
    private final Consumer<ByteBuffer> batchCheck;
    private final long timeoutNanos;
    private final TimeBudget budget;

    StreamReceiver(TaskScan task, SplitOutput output, TimeBudget budget) {
        this.budget = budget;
        this.output = output;
        counters = task.counters;
        history = task.history;
        batchCheck = task.client.batchChecks.apply(task.scan);
        timeoutNanos = task.scan.settings.agentTimeout().toNanos();
    }

    /** Returns null once the split is covered, or else why this call cannot go on. */
    @Nullable
    Refusal receive(ScanCall call) throws InterruptedException {
        long idleNanos = 0;
        long workDone = -1;
        while (!output.isComplete()) {
            long waitStart = System.nanoTime();
            ScanResponse response = call.poll(budget.limit(timeoutNanos - idleNanos));
            idleNanos += budget.spendSince(waitStart);
            if (response != null) {
                counters.addReceived(response.getSerializedSize());
                if (!response.hasProgress()) {
                    idleNanos = 0;
                    Refusal refusal = accept(response);
                    if (refusal != null) {
                        return refusal;
                    }
                } else if (response.getProgress().getWorkDone() != workDone) {
                    idleNanos = 0;
                    workDone = response.getProgress().getWorkDone();
                }
            }
            if (!output.isComplete() && (idleNanos >= timeoutNanos || budget.isSpent())) {
                return refusal(Reason.AGENT_TIMEOUT, budget.isSpent() ? "the split's time is up" : "no sign of work");
            }
        }
        return null;
    }

    private @Nullable Refusal accept(ScanResponse response) throws InterruptedException {
        switch (response.getEventCase()) {
            case BATCH:
                return acceptBatch(response);
            case COMMIT:
                if (response.getCommit().getRowsScanned() > 0) {
                    history.served();
                }
                return tiled(output.endUnit(response, response.getCommit().getRange()));
            case HAND_BACK:
                history.handedBack(response.getHandBack().getReason());
                return tiled(output.endUnit(response, response.getHandBack().getRange()));
            case REFUSAL:
                return response.getRefusal();
            default:
                return refusal(Reason.UNSUPPORTED_FEATURE, "a message that this client does not know");
        }
    }

    /** Once a unit is released, a batch that cannot be decoded could only fail the task. */
    private @Nullable Refusal acceptBatch(ScanResponse response) throws InterruptedException {
        try {
            batchCheck.accept(response.getBatch().asReadOnlyByteBuffer());
        } catch (MalformedBatchException e) {
            return refusal(Reason.INTERNAL_ERROR, "a batch cannot be decoded");
        }
        return output.addBatch(response) ? null : refusal(Reason.CLIENT_BUFFER_FULL, "no room for a batch");
    }

    private static @Nullable Refusal tiled(boolean follows) {
        return follows ? null : refusal(Reason.INTERNAL_ERROR, "the ranges do not tile the split");
    }

    private static Refusal refusal(Reason reason, String detail) {
        return Refusal.newBuilder().setReason(reason).setDetail(detail).build();
    }

    /** A newer agent may give a reason that this client has no name for. */
    static Reason known(Reason reason) {
        return reason == Reason.UNRECOGNIZED || reason == Reason.REASON_UNSPECIFIED
                ? Reason.UNSUPPORTED_FEATURE
                : reason;
    }
}
