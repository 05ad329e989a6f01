package dev.sluice.presto.read;

import com.facebook.presto.common.predicate.Domain;
import com.facebook.presto.common.predicate.Range;
import com.facebook.presto.common.predicate.Ranges;
import com.facebook.presto.common.predicate.TupleDomain;
import com.facebook.presto.common.type.CharType;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.hive.HiveColumnHandle;
import com.facebook.presto.spi.SplitContext;
import com.google.common.cache.CacheBuilder;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.join.KeyFilterBuilder;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.presto.translate.PrestoTypes;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Values;
import io.airlift.slice.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes join filters of the dynamic filters that Presto has collected by the time a split starts. */
final class JoinFilters {
    /** All splits of a task get the same domain, which may list a great many keys. Weak keys compare by identity. */
    private static final Map<Domain, Optional<KeyFilter>> CONVERTED = CacheBuilder.newBuilder()
            .weakKeys()
            .<Domain, Optional<KeyFilter>>build()
            .asMap();

    private JoinFilters() {}

    /** By the name of their column. */
    static Map<String, Domain> domains(SplitContext context) {
        Map<String, Domain> domains = new HashMap<>();
        context.getDynamicFilterPredicate()
                .flatMap(TupleDomain::getDomains)
                .ifPresent(all ->
                        all.forEach((column, domain) -> domains.put(((HiveColumnHandle) column).getName(), domain)));
        return domains;
    }

    /** Takes out the join keys for which there is nothing. */
    static PushedScan bind(PushedScan scan, List<String> columns, Map<String, Domain> domains) {
        List<Expression> keys = new ArrayList<>();
        List<KeyFilter> filters = new ArrayList<>();
        for (int slot = 0; slot < columns.size(); slot++) {
            Domain domain = domains.get(columns.get(slot));
            Optional<KeyFilter> filter =
                    domain == null ? Optional.empty() : CONVERTED.computeIfAbsent(domain, JoinFilters::convert);
            if (filter.isPresent()) {
                keys.add(scan.fragment().getJoinKeys(slot));
                filters.add(filter.get());
            }
        }
        return scan.withFragment(fragment -> fragment.toBuilder()
                        .clearJoinKeys()
                        .addAllJoinKeys(keys)
                        .build())
                .withJoinFilters(filters);
    }

    private static Optional<KeyFilter> convert(Domain domain) {
        if (domain.isNullAllowed() || domain.isNone()) {
            return Optional.empty();
        }
        Ranges ranges = domain.getValues().getRanges();
        List<Range> listed = ranges.getOrderedRanges();
        try {
            return listed.stream().allMatch(Range::isSingleValue)
                    ? Optional.of(ofKeys(listed, domain.getType()))
                    : ofSpan(ranges.getSpan());
        } catch (DeclinedException e) {
            return Optional.empty();
        }
    }

    private static KeyFilter ofKeys(List<Range> keys, Type type) throws DeclinedException {
        KeyFilterBuilder filter = new KeyFilterBuilder(PrestoTypes.type(type));
        for (Range range : keys) {
            Object key = range.getSingleValue();
            if (key instanceof Slice) {
                filter.add(((Slice) key).getBytes(), 0, ((Slice) key).length());
            } else {
                filter.add(PrestoTypes.value(key, type).getInteger());
            }
        }
        return filter.build();
    }

    /** A join filter may keep too much, so the bounds are closed. Presto orders a CHAR as if padded, and agents do not. */
    private static Optional<KeyFilter> ofSpan(Range span) throws DeclinedException {
        Type type = span.getType();
        boolean isBounded = !span.isLowUnbounded() && !span.isHighUnbounded();
        if (type instanceof CharType || (!isBounded && type.getJavaType() != long.class)) {
            return Optional.empty();
        }
        return Optional.of(KeyFilter.ofRange(
                PrestoTypes.type(type),
                span.isLowUnbounded()
                        ? Values.ofInteger(Long.MIN_VALUE)
                        : PrestoTypes.value(span.getLowBoundedValue(), type),
                span.isHighUnbounded()
                        ? Values.ofInteger(Long.MAX_VALUE)
                        : PrestoTypes.value(span.getHighBoundedValue(), type)));
    }
}
