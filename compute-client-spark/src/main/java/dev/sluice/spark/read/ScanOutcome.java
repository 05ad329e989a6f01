package dev.sluice.spark.read;

import dev.sluice.client.scan.ScanCounters;
import dev.sluice.protocol.Reason;
import java.util.BitSet;
import java.util.function.Consumer;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Adds up a scan's bytes, and tells the driver when the last task is in. Spark merges accumulators before it ends the job,
 * whereas a listener might hear of it too late for the query's metrics. A partition that is computed again, as
 * after the loss of its output, counts once.
 */
public final class ScanOutcome extends AccumulatorV2<Tuple2<Integer, ScanCounters>, Double> {
    private static final long serialVersionUID = 1;

    private final BitSet counted = new BitSet();
    private long receivedBytes;
    private long inputBytes;
    private boolean censored;
    private transient int expectedPartitions;
    private transient @Nullable Consumer<ScanOutcome> onFinished;

    /** On the driver. The action runs on the scheduler's thread, so it must be quick. */
    public void whenFinished(int partitions, Consumer<ScanOutcome> action) {
        expectedPartitions = partitions;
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
    public void add(Tuple2<Integer, ScanCounters> partitionAndCounters) {
        if (counted.get(partitionAndCounters._1())) {
            return;
        }
        counted.set(partitionAndCounters._1());
        ScanCounters task = partitionAndCounters._2();
        receivedBytes += task.receivedBytes();
        inputBytes += task.inputBytes();
        censored |= task.unitsHandedBack().keySet().stream().anyMatch(reason -> reason != Reason.SMALL_FILE);
    }

    @Override
    public void merge(AccumulatorV2<Tuple2<Integer, ScanCounters>, Double> accumulator) {
        ScanOutcome other = (ScanOutcome) accumulator;
        if (counted.intersects(other.counted)) {
            return;
        }
        counted.or(other.counted);
        receivedBytes += other.receivedBytes;
        inputBytes += other.inputBytes;
        censored |= other.censored;
        Consumer<ScanOutcome> action = onFinished;
        if (action != null && counted.cardinality() >= expectedPartitions && inputBytes > 0 && receivedBytes > 0) {
            onFinished = null;
            action.accept(this);
        }
    }

    @Override
    public boolean isZero() {
        return counted.isEmpty();
    }

    @Override
    public ScanOutcome copy() {
        ScanOutcome copy = new ScanOutcome();
        copy.merge(this);
        return copy;
    }

    @Override
    public void reset() {
        counted.clear();
        receivedBytes = 0;
        inputBytes = 0;
        censored = false;
    }
}
