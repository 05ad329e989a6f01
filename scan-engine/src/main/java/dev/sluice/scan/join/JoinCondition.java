package dev.sluice.scan.join;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.ColumnStatistics.Bounds;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join key and what it is tested against.
 *
 * @param degraded whether the filter has a set that this scan must do without
 */
public record JoinCondition(
        Expression key, @Nullable Bounds bounds, @Nullable KeyMatcher set, boolean degraded) {
    private static final double TEXT_HASH_COST = 15;

    /** Null if rows are not worth testing, as text is not against mere bounds. */
    public @Nullable KeyMatcher rowMatcher() {
        if (set != null || bounds == null || isText()) {
            return set;
        }
        return new RangeMatcher(bounds.min().getInteger(), bounds.max().getInteger());
    }

    /** For one row, in the time of decoding one stored byte. */
    public double probeCost() {
        return (set == null ? 1 : set.cost()) + (isText() ? TEXT_HASH_COST : 0);
    }

    /** False if no key with these statistics matches. */
    public boolean mayMatch(ColumnStatistics keys) {
        if (set != null && set.matchesNull() && keys.mayHaveNulls()) {
            return true;
        }
        if (set == null && bounds == null) {
            return true;
        }
        if (!keys.mayHaveValues() || (set != null && set.isEmpty())) {
            return false;
        }
        Bounds stored = keys.bounds();
        if (stored == null || Bounds.compare(stored.min(), stored.max()) > 0) {
            return true;
        }
        if (bounds != null
                && (Bounds.compare(stored.max(), bounds.min()) < 0 || Bounds.compare(stored.min(), bounds.max()) > 0)) {
            return false;
        }
        return set == null
                || isText()
                || set.mayMatchBetween(stored.min().getInteger(), stored.max().getInteger());
    }

    /** True if every key with these statistics matches. */
    public boolean mustMatch(ColumnStatistics keys) {
        Bounds stored = keys.bounds();
        if (set != null || bounds == null) {
            return set == null;
        }
        return stored != null
                && !keys.mayHaveNulls()
                && Bounds.compare(stored.min(), bounds.min()) >= 0
                && Bounds.compare(stored.max(), bounds.max()) <= 0;
    }

    /** All keys that match, or none if they are more than this or cannot be listed. */
    public List<Value> listKeys(int maxCount) {
        KeyMatcher matcher = isText() ? null : rowMatcher();
        List<Value> keys = matcher == null
                ? List.of()
                : matcher.keys()
                        .limit(maxCount + 1L)
                        .mapToObj(Values::ofInteger)
                        .toList();
        return keys.size() <= maxCount ? keys : List.of();
    }

    private boolean isText() {
        return Types.isText(key.getType());
    }

    /** The bounds are user data. */
    @Override
    public String toString() {
        return "JoinCondition";
    }
}
