package dev.sluice.spark.join;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.protocol.Type;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** A filter that agents may apply to a scan and need not, because Spark discards the same rows later. */
public interface JoinFilter {
    /** Over the scan's output. */
    Expression key();

    /** On the driver, once the scan's subqueries have finished. Null if the filter would be too large. */
    @Nullable
    KeyFilter build(Type keyType) throws DeclinedException;
}
