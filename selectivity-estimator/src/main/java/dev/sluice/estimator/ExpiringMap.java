package dev.sluice.estimator;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Holds a bounded number of values, each for a fixed time from when it was put. Using a value does not prolong that. */
public final class ExpiringMap<V> {
    private static final int MAX_ENTRIES = 4096;

    private final long lifeNanos;
    private final LongSupplier clock;

    /** The oldest first. */
    private final Map<String, Dated<V>> entries = new LinkedHashMap<>();

    public ExpiringMap(Duration life, LongSupplier nanoClock) {
        lifeNanos = life.toNanos();
        clock = nanoClock;
    }

    public synchronized @Nullable V get(String key) {
        Dated<V> entry = entries.get(key);
        return entry == null || clock.getAsLong() - entry.putAt >= lifeNanos ? null : entry.value;
    }

    public synchronized void put(String key, V value) {
        entries.remove(key);
        entries.put(key, new Dated<>(value, clock.getAsLong()));
        if (entries.size() > MAX_ENTRIES) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    public synchronized @Nullable V remove(String key) {
        V value = get(key);
        entries.remove(key);
        return value;
    }

    public synchronized void removeValue(V value) {
        entries.values().removeIf(entry -> entry.value.equals(value));
    }

    private static final class Dated<V> {
        final V value;
        final long putAt;

        Dated(V value, long putAt) {
            this.value = value;
            this.putAt = putAt;
        }
    }
}
