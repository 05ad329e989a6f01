package dev.sluice.spark.join;

import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.join.KeyFilterBuilder;
import dev.sluice.protocol.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A join filter of a broadcast's keys. It is built once, however many scans use it. */
final class BroadcastFilter implements JoinFilter {
    /** An entry goes when its broadcast does. */
    private static final Map<Broadcast<?>, Map<Object, Optional<KeyFilter>>> BUILT =
            Collections.synchronizedMap(new WeakHashMap<>());

    private final KeyTest test;
    private final List<SparkPlan> inputs;

    /** The first input is the scan. */
    BroadcastFilter(KeyTest test, List<SparkPlan> inputs) {
        this.test = test;
        this.inputs = inputs;
    }

    @Override
    public Expression key() {
        return Keys.unbound(test.key, inputs.get(0));
    }

    @Override
    public @Nullable KeyFilter build(Type keyType) {
        Object identity = test.keys.identity(inputs);
        Map<Object, Optional<KeyFilter>> ofBroadcast =
                BUILT.computeIfAbsent(test.keys.broadcast(inputs), absent -> new HashMap<>());
        synchronized (ofBroadcast) {
            return ofBroadcast
                    .computeIfAbsent(identity, absent -> read(keyType))
                    .orElse(null);
        }
    }

    @Override
    public String toString() {
        return test.describe(inputs.get(0), inputs);
    }

    private Optional<KeyFilter> read(Type keyType) {
        KeyFilterBuilder builder = new KeyFilterBuilder(keyType);
        boolean complete = test.keys.forEach(inputs, value -> add(value, keyType, builder));
        return complete ? Optional.of(builder.build()) : Optional.empty();
    }

    private static void add(Object value, Type type, KeyFilterBuilder builder) {
        if (value instanceof Number) {
            builder.add(((Number) value).longValue());
        } else if (value instanceof Decimal) {
            builder.add(((Decimal) value)
                    .toJavaBigDecimal()
                    .movePointRight(type.getScale())
                    .longValueExact());
        } else {
            byte[] bytes = value instanceof UTF8String ? ((UTF8String) value).getBytes() : (byte[]) value;
            builder.add(bytes, 0, bytes.length);
        }
    }
}
