package dev.sluice.bench.scan.orc;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.List;
import java.util.function.Consumer;

/** Copies the rows whose key is among the highest seen so far. Whoever reads the result makes the last cut. */
public final class OrcTop implements OrcProgram.Sink {
    private final String key;
    private final int limit;
    private final OrcCopy candidates;
    private final LongHeapPriorityQueue highest = new LongHeapPriorityQueue();

    private OrcTop(String key, int limit, List<String> columns) {
        this.key = key;
        this.limit = limit;
        candidates = new OrcCopy(columns);
    }

    public static OrcProgram program(String key, int limit, List<String> columns) {
        return new OrcProgram(rows -> {}, () -> new OrcTop(key, limit, columns));
    }

    @Override
    public void narrow(OrcRows rows) {
        rows.keepBetween(key, highest.size() < limit ? Long.MIN_VALUE / 4 : highest.firstLong(), Long.MAX_VALUE / 4);
    }

    @Override
    public void add(OrcRows rows) {
        long[] keys = rows.numbers(key);
        for (int i = 0; i < rows.count; i++) {
            highest.enqueue(keys[rows.selected[i]]);
            if (highest.size() > limit) {
                highest.dequeueLong();
            }
        }
        candidates.add(rows);
    }

    @Override
    public void forEachRow(Consumer<List<?>> action) {
        candidates.forEachRow(action);
    }
}
