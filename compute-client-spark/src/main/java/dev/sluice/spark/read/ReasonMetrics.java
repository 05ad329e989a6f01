package dev.sluice.spark.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.util.Utils;

/**
 * One metric for every reason. A task reports each accumulator that it has deserialized, and the UI shows each that was
 * reported, even as zero. So these travel packed, and a task unpacks only the ones that it raises.
 */
final class ReasonMetrics implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<Reason, byte[]> packed = new EnumMap<>(Reason.class);
    private transient Map<Reason, SQLMetric> unpacked = new EnumMap<>(Reason.class);

    ReasonMetrics(SparkContext context) {
        for (Reason reason : Reason.values()) {
            if (reason != Reason.UNRECOGNIZED && reason != Reason.REASON_UNSPECIFIED) {
                unpacked.put(reason, SQLMetrics.createMetric(context, "handed back: " + Reasons.label(reason)));
            }
        }
    }

    SQLMetric of(Reason reason) {
        return unpacked.computeIfAbsent(reason, absent -> Utils.deserialize(requireNonNull(packed.get(absent))));
    }

    /** On the driver, where none is packed. */
    void forEach(BiConsumer<Reason, SQLMetric> action) {
        unpacked.forEach(action);
    }

    private synchronized void writeObject(ObjectOutputStream out) throws IOException {
        unpacked.forEach((reason, metric) -> packed.computeIfAbsent(reason, absent -> Utils.serialize(metric)));
        out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        unpacked = new EnumMap<>(Reason.class);
    }
}
