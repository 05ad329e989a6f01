package dev.sluice.hive.join;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.DynamicValue;
import org.jspecify.annotations.Nullable;

/** The bloom filter of a semijoin reduction, which is the same for all tasks of a vertex. */
public final class SemijoinBloom implements KeySource {
    private final DynamicValue bloom;
    private transient @Nullable KeyFilter filter;

    public SemijoinBloom(DynamicValue bloom) {
        this.bloom = bloom;
    }

    @Override
    public KeyFilter read(Type keyType, Operator<?> route, Configuration task) throws DeclinedException {
        if (filter == null) {
            bloom.setConf(task);
            byte[] serialized = (byte[]) bloom.getJavaValue();
            if (serialized == null) {
                throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "the semijoin has no bloom filter");
            }
            filter = KeyFilter.ofHiveBloom(keyType, serialized);
        }
        return filter;
    }

    @Override
    public String toString() {
        return "bloom filter";
    }
}
