package dev.sluice.scan.join;

import static dev.sluice.scan.failure.RefusalException.checkRequest;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ColumnStatistics.Bounds;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a request's join filters and pairs them with their keys. */
public final class JoinConditions {
    private JoinConditions() {}

    /** A set that is not among the stored ones, or for which there is no memory, leaves the bounds to decide. */
    public static List<JoinCondition> bind(
            List<Expression> keys, List<JoinFilter> filters, Map<ByteString, KeyMatcher> stored, MemoryAccount memory) {
        checkRequest(keys.size() <= Limits.MAX_JOIN_FILTERS, "there are too many join filters");
        checkRequest(filters.isEmpty() || filters.size() == keys.size(), "join filters and keys differ in number");
        keys.forEach(key -> checkRequest(Types.isJoinKey(key.getType()), "a join key's type has no filter"));
        List<JoinCondition> conditions = new ArrayList<>();
        for (int slot = 0; slot < filters.size(); slot++) {
            JoinFilter filter = filters.get(slot);
            Bounds bounds = bounds(filter, keys.get(slot).getType());
            checkRequest(
                    filter.getDigest().isEmpty() || filter.getDigest().size() == Limits.DIGEST_BYTES,
                    "a join filter's digest is not a SHA-256");
            KeyMatcher set = filter.hasKeys() ? decodeInline(filter, memory) : stored.get(filter.getDigest());
            boolean degraded = set == null && (filter.hasKeys() || filter.hasDigest());
            conditions.add(new JoinCondition(keys.get(slot), bounds, set, degraded));
        }
        return conditions;
    }

    private static @Nullable Bounds bounds(JoinFilter filter, Type type) {
        if (Values.isNull(filter.getMin()) && Values.isNull(filter.getMax())) {
            return null;
        }
        checkRequest(
                filter.getMin().getContentCase() == filter.getMax().getContentCase()
                        && Values.fits(filter.getMin(), type)
                        && Bounds.compare(filter.getMin(), filter.getMax()) <= 0,
                "a join filter's bounds are reversed or do not fit its key");
        return new Bounds(filter.getMin(), filter.getMax());
    }

    private static @Nullable KeyMatcher decodeInline(JoinFilter filter, MemoryAccount memory) {
        checkRequest(
                filter.getKeys().getSerializedSize() <= Limits.MAX_INLINE_FILTER_BYTES,
                "a key set is too large to be inline");
        try {
            return KeySets.decode(filter.getKeys(), memory);
        } catch (HandBackException e) {
            return null;
        }
    }
}
