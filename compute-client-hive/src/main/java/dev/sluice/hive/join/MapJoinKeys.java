package dev.sluice.hive.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.join.KeyFilterBuilder;
import dev.sluice.hive.translate.HiveTypes;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinBytesTableContainer;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainer;
import org.apache.hadoop.hive.ql.exec.persistence.ReusableGetAdaptorDirectAccess;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/** One key column of the hash table that a map join in the same task has loaded. */
public final class MapJoinKeys implements KeySource {
    private static final int MAX_ENTRIES = 4_000_000;

    private final int distance;
    private final int column;

    /** Tez may run a container's next task on this plan, and in a bucket map join that task has another table. */
    private transient @Nullable WeakReference<MapJoinTableContainer> lastTable;

    private transient @Nullable KeyFilter filter;

    /** The join is that many operators after the route, and has two inputs. */
    public MapJoinKeys(int distance, int column) {
        this.distance = distance;
        this.column = column;
    }

    @Override
    public KeyFilter read(Type keyType, Operator<?> route, Configuration task) throws DeclinedException, HiveException {
        Operator<?> operator = route;
        for (int step = 0; step < distance; step++) {
            operator = operator.getChildOperators().get(0);
        }
        MapJoinOperator join = (MapJoinOperator) operator;
        int big = join.getConf().getPosBigTable();
        MapJoinTableContainer table = tables(join)[1 - big];
        // The other kinds may have spilled some keys, or cannot list them.
        if (!(table instanceof MapJoinBytesTableContainer) || table.size() > MAX_ENTRIES) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "a hash table of another kind, or too large");
        }
        if (filter == null || lastTable == null || lastTable.get() != table) {
            PrimitiveTypeInfo hiveType =
                    (PrimitiveTypeInfo) requireNonNull(join.getConf().getKeys().get((byte) big))
                            .get(column)
                            .getTypeInfo();
            filter = collect((MapJoinBytesTableContainer) table, hiveType, keyType);
            lastTable = new WeakReference<>(table);
        }
        return filter;
    }

    @Override
    public String toString() {
        return "map join";
    }

    /** Hive lists keys only for a full outer join, as those that had no match. To a new tracker that is all of them. */
    private KeyFilter collect(MapJoinBytesTableContainer table, PrimitiveTypeInfo hiveType, Type keyType)
            throws DeclinedException, HiveException {
        KeyFilterBuilder keys = new KeyFilterBuilder(keyType);
        PrimitiveObjectInspector inspector =
                PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(hiveType);
        MapJoinTableContainer.NonMatchedSmallTableIterator entries = table.createNonMatchedSmallTableIterator(
                ((ReusableGetAdaptorDirectAccess) table.createGetter(null)).createMatchTracker());
        while (entries.isNext()) {
            Object key = entries.getCurrentKey().get(column);
            if (key != null && Types.isText(keyType)) {
                // Not by way of a String, which would change bytes that are not UTF-8.
                BinaryComparable text = key instanceof HiveVarcharWritable
                        ? ((HiveVarcharWritable) key).getTextValue()
                        : (BinaryComparable) key;
                keys.add(text.getBytes(), 0, text.getLength());
            } else if (key != null) {
                keys.add(HiveTypes.value(inspector.getPrimitiveJavaObject(key), hiveType)
                        .getInteger());
            }
        }
        return keys.build();
    }

    private static MapJoinTableContainer[] tables(MapJoinOperator join) throws HiveException {
        try {
            Field tables = MapJoinOperator.class.getDeclaredField("mapJoinTables");
            tables.setAccessible(true);
            return (MapJoinTableContainer[]) tables.get(join);
        } catch (ReflectiveOperationException e) {
            throw new HiveException(e);
        }
    }
}
