package dev.sluice.presto.read;

import static java.util.Objects.requireNonNull;

import com.facebook.presto.common.predicate.Domain;
import com.facebook.presto.common.predicate.NullableValue;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.common.type.TypeManager;
import com.facebook.presto.hive.HiveColumnHandle;
import com.facebook.presto.hive.HivePartitionKey;
import com.facebook.presto.hive.HiveSplit;
import com.facebook.presto.hive.HiveUtil;
import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.PrestoException;
import dev.sluice.client.DeclinedException;
import dev.sluice.presto.handle.SluiceColumn;
import dev.sluice.presto.translate.PrestoTypes;
import dev.sluice.presto.translate.ScanColumns;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** The values that a split fixes for all its rows: partition keys, and hidden columns such as {@code $path}. */
public final class SplitValues {
    /** How Hive's connector spells NULL. */
    private static final String NULL = "\\N";

    private final Map<String, NullableValue> values = new HashMap<>();

    public SplitValues(HiveSplit split, List<ColumnHandle> columns, DateTimeZone zone, TypeManager types)
            throws DeclinedException {
        for (ColumnHandle handle : SluiceColumn.without(columns)) {
            HiveColumnHandle column = (HiveColumnHandle) handle;
            if (ScanColumns.isFixedBySplit(column)) {
                HivePartitionKey key = split.getPartitionKeys().stream()
                        .filter(each -> each.getName().equals(column.getName()))
                        .findFirst()
                        .orElse(null);
                Type type = types.getType(column.getTypeSignature());
                try {
                    String text = HiveUtil.getPrefilledColumnValue(
                                    column, key, split.getFileSplit(), split.getTableBucketNumber())
                            .orElse(NULL);
                    values.put(
                            column.getName(),
                            new NullableValue(type, HiveUtil.typedPartitionKey(text, type, column.getName(), zone)));
                } catch (PrestoException e) {
                    throw new DeclinedException(Reason.DOUBTFUL_ARGUMENT, "the value of " + column.getName(), e);
                }
            }
        }
    }

    public List<Value> parameters(List<String> columns) throws DeclinedException {
        List<Value> parameters = new ArrayList<>();
        for (String column : columns) {
            NullableValue value = requireNonNull(values.get(column));
            parameters.add(PrestoTypes.value(value.getValue(), value.getType()));
        }
        return parameters;
    }

    /** Null for a stored column. */
    @Nullable
    NullableValue of(String column) {
        return values.get(column);
    }

    /** Whether a dynamic filter rejects the whole split. */
    boolean areRejectedBy(Map<String, Domain> domains) {
        return domains.entrySet().stream().anyMatch(domain -> {
            NullableValue value = values.get(domain.getKey());
            return value != null && !domain.getValue().includesNullableValue(value.getValue());
        });
    }
}
