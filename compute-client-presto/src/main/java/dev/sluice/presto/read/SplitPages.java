package dev.sluice.presto.read;

import static java.util.Objects.requireNonNull;

import com.facebook.presto.common.Page;
import com.facebook.presto.common.RuntimeStats;
import com.facebook.presto.hive.HiveErrorCode;
import com.facebook.presto.hive.HiveSplit;
import com.facebook.presto.spi.ConnectorPageSource;
import com.facebook.presto.spi.PrestoException;
import dev.sluice.client.scan.PolledScanReader;
import dev.sluice.client.scan.Segment;
import dev.sluice.presto.version.PrestoVersion;
import dev.sluice.protocol.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one split: served pages as agents send them, and each range that they hand back with Presto's own reader. */
final class SplitPages implements ConnectorPageSource {
    private final HiveSplit split;
    private final RawPages rawPages;
    private final Function<HiveSplit, ConnectorPageSource> stockReaders;
    private final SplitCounters counters = new SplitCounters();

    private @Nullable PolledScanReader segments;
    private @Nullable ServedPages servedPages;
    private @Nullable CompletableFuture<Optional<Segment>> awaited;
    private long awaitedSince;
    private @Nullable ConnectorPageSource stock;
    private boolean finished;

    SplitPages(HiveSplit split, RawPages rawPages, Function<HiveSplit, ConnectorPageSource> stockReaders) {
        this.split = split;
        this.rawPages = rawPages;
        this.stockReaders = stockReaders;
    }

    SplitPages from(PolledScanReader agents, ServedPages served) {
        segments = agents;
        servedPages = served;
        return this;
    }

    /** There is no reason if there is nothing to read. */
    SplitPages allRaw(@Nullable Reason reason) {
        if (reason != null) {
            counters.addHandedBack(reason);
        }
        stock = stockReaders.apply(split);
        return this;
    }

    @Override
    public @Nullable Page getNextPage() {
        if (stock != null && !stock.isFinished()) {
            Page page = stock.getNextPage();
            if (segments != null) {
                segments.lap();
            }
            counters.follow(stock, segments);
            return page == null ? null : rawPages.widen(page);
        }
        // Only now, because the last page's columns load lazily.
        closeStock();
        if (finished || segments == null) {
            finished = true;
            return null;
        }
        if (awaited == null) {
            awaited = segments.next();
            awaitedSince = System.nanoTime();
        }
        return awaited.isDone() ? take(awaited, segments) : null;
    }

    private @Nullable Page take(CompletableFuture<Optional<Segment>> next, PolledScanReader agents) {
        awaited = null;
        Segment segment;
        try {
            segment = next.join().orElse(null);
        } catch (CompletionException e) {
            throw new PrestoException(
                    HiveErrorCode.HIVE_CURSOR_ERROR,
                    "Failed to read " + split.getFileSplit().getPath() + ": " + e.getCause(),
                    e.getCause());
        }
        agents.lap();
        counters.follow(agents.counters(), System.nanoTime() - awaitedSince);
        if (segment instanceof Segment.Served) {
            Page page = requireNonNull(servedPages).decode(((Segment.Served) segment).batch());
            counters.addServedRows(page.getPositionCount());
            return page;
        }
        if (segment == null) {
            finished = true;
        } else {
            // There is one split, so there is one range.
            Segment.Range range = ((Segment.Fallback) segment).ranges().get(0);
            stock = stockReaders.apply(PrestoVersion.range(split, range.start(), range.end()));
        }
        return null;
    }

    @Override
    public CompletableFuture<?> isBlocked() {
        if (stock != null) {
            return stock.isBlocked();
        }
        // Presto may cancel what it is given, and the reader's own future must run its course.
        return awaited == null ? NOT_BLOCKED : awaited.handle((segment, failure) -> true);
    }

    @Override
    public boolean isFinished() {
        return finished;
    }

    @Override
    public long getCompletedBytes() {
        return counters.bytes(stock);
    }

    @Override
    public long getCompletedPositions() {
        return counters.positions(stock);
    }

    @Override
    public long getReadTimeNanos() {
        return counters.readNanos(stock);
    }

    @Override
    public long getSystemMemoryUsage() {
        return (stock == null ? 0 : stock.getSystemMemoryUsage())
                + (segments == null ? 0 : segments.counters().bufferedBytes());
    }

    @Override
    public RuntimeStats getRuntimeStats() {
        return counters.runtimeStats();
    }

    @Override
    public void close() {
        finished = true;
        if (segments != null) {
            segments.close();
            segments = null;
        }
        closeStock();
    }

    private void closeStock() {
        ConnectorPageSource closing = stock;
        if (closing != null) {
            counters.addFinished(closing);
            if (segments != null && closing.getCompletedPositions() == 0) {
                segments.foundNothing();
            }
            stock = null;
            try {
                closing.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
