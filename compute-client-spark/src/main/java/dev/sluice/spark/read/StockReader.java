package dev.sluice.spark.read;

import dev.sluice.client.scan.Segment.Range;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import scala.collection.Iterator;

/** Runs the stock sub-plan, with Spark's own reader and generated code, on parts of a task's partition. */
final class StockReader {
    private final RDD<InternalRow> stock;
    private final FilePartition partition;
    private final TaskContext task;

    StockReader(RDD<InternalRow> stock, FilePartition partition, TaskContext task) {
        this.stock = stock;
        this.partition = partition;
        this.task = task;
    }

    Iterator<InternalRow> read(List<Range> ranges) {
        PartitionedFile[] files = ranges.stream().map(this::toFile).toArray(PartitionedFile[]::new);
        return stock.iterator(new FilePartition(partition.index(), files), task);
    }

    private PartitionedFile toFile(Range range) {
        PartitionedFile whole = partition.files()[range.splitIndex()];
        return whole.copy(
                whole.partitionValues(),
                whole.filePath(),
                range.start(),
                range.end() - range.start(),
                whole.locations(),
                whole.modificationTime(),
                whole.fileSize(),
                whole.otherConstantMetadataColumnValues());
    }
}
