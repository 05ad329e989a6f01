package dev.sluice.spark.read;

import dev.sluice.client.scan.ScanCounters;
import dev.sluice.protocol.Reason;
import java.util.function.Consumer;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;

/**
 * Adds up a scan's bytes, and tells the driver when the last task is in. Spark merges accumulators before it ends the job,
 * whereas a listener might hear of it too late for the query's metrics.
 */
public final class ScanOutcome extends AccumulatorV2<ScanCounters, Double> {
    private static final long serialVersionUID = 1;

    private int tasks;
    private long receivedBytes;
    private long inputBytes;
    private boolean censored;
    private transient int expectedTasks;
    private transient @Nullable Consumer<ScanOutcome> onFinished;

    /** On the driver. The action runs on the scheduler's thread, so it must be quick. */
    public void whenFinished(int partitions, Consumer<ScanOutcome> action) {
        expectedTasks = partitions;
        onFinished = action;
    }

    /** Whether units were handed back. The rest may then be no fair sample, and dropped output counts as received. */
    public boolean isCensored() {
        return censored;
    }

    /** The selectivity. It is finite and positive once {@link #whenFinished}'s action runs. */
    @Override
    public Double value() {
        return (double) receivedBytes / (double) inputBytes;
    }

    @Override
    public void add(ScanCounters task) {
        tasks++;
        receivedBytes += task.receivedBytes();
        inputBytes += task.inputBytes();
        censored |= task.unitsHandedBack().keySet().stream().anyMatch(reason -> reason != Reason.SMALL_FILE);
    }

    @Override
    public void merge(AccumulatorV2<ScanCounters, Double> accumulator) {
        ScanOutcome other = (ScanOutcome) accumulator;
        tasks += other.tasks;
        receivedBytes += other.receivedBytes;
        inputBytes += other.inputBytes;
        censored |= other.censored;
        Consumer<ScanOutcome> action = onFinished;
        if (action != null && tasks >= expectedTasks && inputBytes > 0 && receivedBytes > 0) {
            onFinished = null;
            action.accept(this);
        }
    }

    @Override
    public boolean isZero() {
        return tasks == 0;
    }

    @Override
    public ScanOutcome copy() {
        ScanOutcome copy = new ScanOutcome();
        copy.merge(this);
        return copy;
    }

    @Override
    public void reset() {
        tasks = 0;
        receivedBytes = 0;
        inputBytes = 0;
        censored = false;
    }
}
