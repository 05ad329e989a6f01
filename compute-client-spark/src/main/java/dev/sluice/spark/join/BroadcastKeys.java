package dev.sluice.spark.join;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.HashedRelation;
import org.apache.spark.sql.execution.joins.LongHashedRelation;
import org.apache.spark.sql.execution.joins.ValueRowWithKeyIndex;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/** A {@link KeySource} in a form that survives copying the plan, and the reading of its keys on the driver. */
final class BroadcastKeys implements Serializable {
    private static final long serialVersionUID = 1;

    /** Beyond this, reading the keys and sending them would hold a scan up for too long. */
    private static final int MAX_ROWS = 4_000_000;

    /** A condition's keys are held as objects on the driver. One with more rows is left out. */
    private static final int MAX_CONDITION_ROWS = 100_000;

    /** The broadcast's position among the children of a {@link SluiceJoinKeysExec}. */
    final int input;

    private final Expression key;
    private final List<KeyTest> conditions;

    BroadcastKeys(int input, Expression key, List<KeyTest> conditions) {
        this.input = input;
        this.key = key;
        this.conditions = conditions;
    }

    /** Equal for equal sets of keys, whichever scan asks. It does not keep the broadcasts alive. */
    List<Object> identity(List<SparkPlan> inputs) {
        List<Object> parts = new ArrayList<>(Arrays.asList(broadcast(inputs).id(), key.canonicalized()));
        conditions.forEach(test -> parts.add(Arrays.asList(test.key.canonicalized(), test.keys.identity(inputs))));
        return parts;
    }

    Broadcast<HashedRelation> broadcast(List<SparkPlan> inputs) {
        return inputs.get(input).executeBroadcast();
    }

    /** Gives each key but NULL, perhaps more than once and valid only for the call. Returns false if there are too many. */
    boolean forEach(List<SparkPlan> inputs, Consumer<Object> action) {
        return forEach(inputs, MAX_ROWS, action);
    }

    private boolean forEach(List<SparkPlan> inputs, int maxRows, Consumer<Object> action) {
        Predicate<InternalRow> passes = row -> true;
        for (KeyTest test : conditions) {
            Set<Object> allowed = new HashSet<>();
            if (test.keys.forEach(inputs, MAX_CONDITION_ROWS, value -> allowed.add(asSetElement(value)))) {
                passes = passes.and(row -> allowed.contains(asSetElement(test.key.eval(row))));
            }
        }
        Iterator<InternalRow> rows = rowsOf(broadcast(inputs).value().asReadOnlyCopy());
        for (int count = 0; count < maxRows && rows.hasNext(); count++) {
            InternalRow row = rows.next();
            Object value = passes.test(row) ? key.eval(row) : null;
            if (value != null) {
                action.accept(value);
            }
        }
        return !rows.hasNext();
    }

    String describe(List<SparkPlan> inputs) {
        SparkPlan rows = inputs.get(input);
        String where =
                conditions.stream().map(test -> test.describe(rows, inputs)).collect(joining(" AND "));
        return "(" + Keys.unbound(key, rows) + (where.isEmpty() ? "" : " WHERE " + where) + ")";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BroadcastKeys
                && input == ((BroadcastKeys) other).input
                && key.semanticEquals(((BroadcastKeys) other).key)
                && conditions.equals(((BroadcastKeys) other).conditions);
    }

    @Override
    public int hashCode() {
        return Objects.hash(input, key.semanticHash(), conditions);
    }

    /** Keys are taken from the rows, since the table's own may be several packed into one {@code long}. */
    private static Iterator<InternalRow> rowsOf(HashedRelation relation) {
        if (relation instanceof LongHashedRelation || !relation.keys().hasNext()) {
            return relation.keys().flatMap(packed -> relation.get(packed.getLong(0)));
        }
        return relation.valuesWithKeyIndex().map(ValueRowWithKeyIndex::getValue);
    }

    /** Text points into its row, and arrays have no equality. */
    private static @Nullable Object asSetElement(@Nullable Object value) {
        if (value instanceof UTF8String) {
            return ((UTF8String) value).copy();
        }
        return value instanceof byte[] ? ByteBuffer.wrap((byte[]) value) : value;
    }
}
