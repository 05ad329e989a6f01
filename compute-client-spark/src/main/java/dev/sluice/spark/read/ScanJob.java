package dev.sluice.spark.read;

import static dev.sluice.spark.interop.ScalaCollections.toScala;

import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.scan.Split;
import dev.sluice.protocol.Value;
import dev.sluice.spark.translate.SparkTypes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.PartitionedFile;

/** What tasks need to ask agents for a scan's rows, and to turn the answers into Spark's. */
public final class ScanJob implements Serializable {
    private static final long serialVersionUID = 1;

    final PushedScan scan;
    private final List<BoundReference> parameters;
    private final List<Expression> output;

    /** The parameters are bound to a file's partition values, and the output to the fragment's columns. */
    public ScanJob(PushedScan scan, List<BoundReference> parameters, List<Expression> output) {
        this.scan = scan;
        this.parameters = parameters;
        this.output = output;
    }

    Split toSplit(PartitionedFile file) {
        List<Value> values = new ArrayList<>();
        for (BoundReference parameter : parameters) {
            values.add(SparkTypes.value(parameter.eval(file.partitionValues()), parameter.dataType()));
        }
        return new Split(file.pathUri(), file.fileSize(), file.start(), file.start() + file.length(), values);
    }

    UnsafeProjection newProjection() {
        return UnsafeProjection.create(toScala(output));
    }
}
