package dev.sluice.agent.admission;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whose turn is next. Queries take turns, so a short one is not stuck behind a long one. Within a query, a scan that has
 * begun goes first, because a client can use nothing of a unit until all of it is there. Not thread-safe.
 */
public final class FairQueue<T> {
    private record Entry<T>(T turn, boolean begun) {}

    private final int maxBegun;
    private final Map<Long, Deque<Entry<T>>> rotation = new LinkedHashMap<>();
    private int size;
    private int begun;

    /** No scan begins while {@code maxBegun} others wait for a further turn, since each of them holds memory. */
    public FairQueue(int maxBegun) {
        this.maxBegun = maxBegun;
    }

    public int size() {
        return size;
    }

    public void addFirstTurn(long query, T turn) {
        rotation.computeIfAbsent(query, absent -> new ArrayDeque<>()).addLast(new Entry<>(turn, false));
        size++;
    }

    /** The query goes behind those that arrived during its last turn. */
    public void addNextTurn(long query, T turn) {
        Deque<Entry<T>> earlier = rotation.remove(query);
        Deque<Entry<T>> turns = earlier == null ? new ArrayDeque<>() : earlier;
        turns.addFirst(new Entry<>(turn, true));
        rotation.put(query, turns);
        size++;
        begun++;
    }

    /** Returns null only if the queue is empty. */
    public @Nullable T poll() {
        for (Map.Entry<Long, Deque<Entry<T>>> query : rotation.entrySet()) {
            if (begun < maxBegun || query.getValue().getFirst().begun()) {
                return take(query.getKey(), query.getValue());
            }
        }
        return null;
    }

    private T take(long query, Deque<Entry<T>> turns) {
        Entry<T> next = turns.removeFirst();
        rotation.remove(query);
        if (!turns.isEmpty()) {
            rotation.put(query, turns);
        }
        size--;
        begun -= next.begun() ? 1 : 0;
        return next.turn();
    }
}
