package dev.sluice.spark.read;

import dev.sluice.client.scan.ScanReader;
import dev.sluice.client.scan.Segment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * One task's rows, served and stock, in file order. As everywhere in Spark, a row is valid until the next call. Served
 * rows are copied out of their batch, so looking ahead into the next batch does not disturb them.
 */
final class TaskRows extends AbstractIterator<InternalRow> {
    /**
     * Each run of a stock aggregate holds its hash tables' arrays until the task ends. Partial aggregates have no order,
     * so after this many runs the remaining ranges wait for a single last one.
     */
    private static final int MAX_AGGREGATE_RUNS = 8;

    private final ScanReader reader;
    private final StockReader stock;
    private final BatchRow batchRow;
    private final UnsafeProjection toUnsafe;
    private final List<Segment.Range> waiting = new ArrayList<>();
    private int runsLeft;

    private int nextRow;
    private int batchRows;
    private @Nullable Iterator<InternalRow> stockRows;
    private long decodedRows;
    private long stockRowCount;

    TaskRows(ScanReader reader, ScanJob job, StockReader stock) {
        this.reader = reader;
        this.stock = stock;
        batchRow = new BatchRow(job.scan);
        toUnsafe = job.newProjection();
        runsLeft = job.scan.fragment().hasAggregation() ? MAX_AGGREGATE_RUNS : Integer.MAX_VALUE;
    }

    @Override
    public boolean hasNext() {
        return nextRow < batchRows || (stockRows != null && stockRows.hasNext()) || advance();
    }

    @Override
    public InternalRow next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        if (stockRows != null) {
            stockRowCount++;
            return stockRows.next();
        }
        batchRow.moveTo(nextRow++);
        return toUnsafe.apply(batchRow);
    }

    long servedRows() {
        return decodedRows - (batchRows - nextRow);
    }

    long returnedRows() {
        return servedRows() + stockRowCount;
    }

    private boolean advance() {
        stockRows = null;
        for (Segment segment = nextSegment(); segment != null; segment = nextSegment()) {
            if (segment instanceof Segment.Served) {
                nextRow = 0;
                batchRows = batchRow.load(((Segment.Served) segment).batch());
                decodedRows += batchRows;
                if (batchRows > 0) {
                    return true;
                }
            } else {
                waiting.addAll(((Segment.Fallback) segment).ranges());
                if (runsLeft == 0) {
                    reader.postponed();
                } else if (runStock()) {
                    return true;
                }
            }
        }
        return !waiting.isEmpty() && runStock();
    }

    private boolean runStock() {
        runsLeft--;
        Iterator<InternalRow> rows = stock.read(waiting);
        waiting.clear();
        stockRows = rows.hasNext() ? rows : null;
        return stockRows != null;
    }

    private @Nullable Segment nextSegment() {
        try {
            return reader.next();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TaskKilledException("interrupted while waiting for a Sluice agent");
        }
    }
}
