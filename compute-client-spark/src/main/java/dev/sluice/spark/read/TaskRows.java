package dev.sluice.spark.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.scan.ScanReader;
import dev.sluice.client.scan.Segment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * One task's rows in file order, from two sides. The iterator has what the stock RDD yields, rows or batches, and the
 * supplier has served rows. Each runs dry while it is the other's turn, and the task has ended when first the supplier and
 * then the iterator is dry. Generated code needs no class of ours for that. A row is valid until the next call.
 */
final class TaskRows extends AbstractIterator<Object> implements Supplier<@Nullable InternalRow> {
    /**
     * Each run of a stock aggregate holds its hash tables' arrays until the task ends. Partial aggregates have no order,
     * so after this many runs the remaining ranges wait for a single last one.
     */
    private static final int MAX_AGGREGATE_RUNS = 8;

    private final ScanReader reader;
    private final StockReader stock;
    private final BatchRow batchRow;

    private final List<Segment.Range> waiting = new ArrayList<>();
    private int runsLeft;

    private int nextRow;
    private int batchRows;
    private @Nullable Iterator<?> stockRows;
    private long decodedRows;

    TaskRows(ScanReader reader, ScanJob job, StockReader stock) {
        this.reader = reader;
        this.stock = stock;
        batchRow = new BatchRow(job.scan);

        runsLeft = job.scan.fragment().hasAggregation() ? MAX_AGGREGATE_RUNS : Integer.MAX_VALUE;
    }

    @Override
    public boolean hasNext() {
        return hasMore() && stockRows != null;
    }

    @Override
    public Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return requireNonNull(stockRows).next();
    }

    /** Returns a view of the next row in the fragment's columns, or null if that is not a served one. */
    @Override
    public @Nullable InternalRow get() {
        if (nextRow == batchRows && (!hasMore() || stockRows != null)) {
            return null;
        }
        batchRow.moveTo(nextRow++);
        return batchRow;
    }

    /** On either side. */
    boolean hasMore() {
        return nextRow < batchRows || (stockRows != null && stockRows.hasNext()) || advance();
    }

    long servedRows() {
        return decodedRows - (batchRows - nextRow);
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
        Iterator<?> rows = stock.read(waiting);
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
