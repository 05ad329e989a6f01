package dev.sluice.spark.join;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.join.KeyFilterBuilder;
import dev.sluice.protocol.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.XxHash64;

/** One of Spark's own runtime filters: a conjunct {@code might_contain(subquery, xxhash64(key))}. Spark keeps it too. */
public final class RuntimeBloom implements JoinFilter {
    private final Expression contents;
    private final XxHash64 hash;

    private RuntimeBloom(Expression contents, XxHash64 hash) {
        this.contents = contents;
        this.hash = hash;
    }

    public static List<JoinFilter> among(List<Expression> conjuncts) {
        List<JoinFilter> filters = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            Expression hash = conjunct instanceof BloomFilterMightContain
                    ? conjunct.children().last()
                    : null;
            if (hash instanceof XxHash64 && hash.children().size() == 1) {
                filters.add(new RuntimeBloom(conjunct.children().head(), (XxHash64) hash));
            }
        }
        return filters;
    }

    @Override
    public Expression key() {
        return hash.children().head();
    }

    @Override
    public KeyFilter build(Type keyType) throws DeclinedException {
        byte[] serialized = (byte[]) contents.eval(InternalRow.empty());
        // The bloom filter of no rows is NULL.
        return serialized == null
                ? new KeyFilterBuilder(keyType).build()
                : KeyFilter.ofSparkBloom(keyType, serialized, hash.seed());
    }

    @Override
    public String toString() {
        return key() + " IN Spark's bloom filter";
    }
}
