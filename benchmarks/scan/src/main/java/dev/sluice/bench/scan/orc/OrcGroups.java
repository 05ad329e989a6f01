package dev.sluice.bench.scan.orc;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A hash aggregate on one number: the key itself, or a fingerprint of the keys that is taken not to collide. */
final class OrcGroups implements OrcProgram.Sink {
    /** The measures of one group after another. */
    long[] states = new long[0];

    private final int width;
    private final int floatingMeasure;
    private final BiConsumer<OrcRows, OrcGroups> loop;
    private final Long2IntOpenHashMap offsets = new Long2IntOpenHashMap();
    private final Long2ObjectMap<List<?>> labels = new Long2ObjectOpenHashMap<>();
    private long lastKey;
    private int lastOffset = -1;

    /** @param floatingMeasure the measure that holds a double's bits, or -1 */
    OrcGroups(int width, int floatingMeasure, BiConsumer<OrcRows, OrcGroups> loop) {
        this.width = width;
        this.floatingMeasure = floatingMeasure;
        this.loop = loop;
        offsets.defaultReturnValue(-1);
    }

    /** Where the group's measures start. It may replace {@link #states}. */
    int offsetOf(long key) {
        if (key != lastKey || lastOffset < 0) {
            int next = offsets.size() * width;
            lastKey = key;
            lastOffset = offsets.putIfAbsent(key, next);
            if (lastOffset < 0) {
                lastOffset = next;
                states = LongArrays.grow(states, next + width);
            }
        }
        return lastOffset;
    }

    /** Gives the keys that a fingerprint stands for. */
    void label(long fingerprint, Object... keys) {
        labels.put(fingerprint, List.of(keys));
    }

    @Override
    public void add(OrcRows rows) {
        loop.accept(rows, this);
    }

    @Override
    public void forEachRow(Consumer<List<?>> action) {
        for (Long2IntMap.Entry group : offsets.long2IntEntrySet()) {
            List<Object> row = new ArrayList<>(labels.getOrDefault(group.getLongKey(), List.of(group.getLongKey())));
            for (int measure = 0; measure < width; measure++) {
                long state = states[group.getIntValue() + measure];
                row.add(measure == floatingMeasure ? (Object) Double.longBitsToDouble(state) : (Object) state);
            }
            action.accept(row);
        }
    }
}
