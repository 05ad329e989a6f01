package dev.sluice.hive.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.join.KeyFilterBuilder;
import dev.sluice.hive.translate.HiveTypes;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinBytesTableContainer;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainer;
import org.apache.hadoop.hive.ql.exec.persistence.ReusableGetAdaptorDirectAccess;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/** A key column of the hash table that a map join in the same task has loaded, or the union of several. */
public final class MapJoinKeys implements KeySource {
    private static final int MAX_ENTRIES = 4_000_000;

    /** For each join, the child to take at each operator from the route on. */
    private final List<List<Integer>> ways = new ArrayList<>();

    private final List<Integer> columns = new ArrayList<>();

    /** Tez may run a container's next task on this plan, and in a bucket map join that task has another table. */
    private transient @Nullable Set<MapJoinTableContainer> lastTables;

    private transient @Nullable KeyFilter filter;

    /** The join has two inputs. */
    public MapJoinKeys(List<Integer> way, int column) {
        ways.add(way);
        columns.add(column);
    }

    private MapJoinKeys() {}

    public MapJoinKeys or(MapJoinKeys other) {
        MapJoinKeys union = new MapJoinKeys();
        for (MapJoinKeys part : Arrays.asList(this, other)) {
            union.ways.addAll(part.ways);
            union.columns.addAll(part.columns);
        }
        return union;
    }

    @Override
    public KeyFilter read(Type keyType, Operator<?> route, Configuration task) throws DeclinedException, HiveException {
        List<MapJoinOperator> joins = new ArrayList<>();
        List<MapJoinBytesTableContainer> tables = new ArrayList<>();
        for (List<Integer> way : ways) {
            Operator<?> operator = route;
            for (int child : way) {
                operator = operator.getChildOperators().get(child);
            }
            joins.add((MapJoinOperator) operator);
            tables.add(smallTable((MapJoinOperator) operator));
        }
        if (filter == null || lastTables == null || !lastTables.containsAll(tables)) {
            KeyFilterBuilder keys = new KeyFilterBuilder(keyType);
            for (int index = 0; index < joins.size(); index++) {
                collect(joins.get(index).getConf(), tables.get(index), columns.get(index), keyType, keys);
            }
            filter = keys.build();
            lastTables = Collections.newSetFromMap(new WeakHashMap<>());
            lastTables.addAll(tables);
        }
        return filter;
    }

    @Override
    public String toString() {
        return ways.size() == 1 ? "map join" : "any of " + ways.size() + " map joins";
    }

    /** Hive lists keys only for a full outer join, as those that had no match. To a new tracker that is all of them. */
    private static void collect(
            MapJoinDesc join, MapJoinBytesTableContainer table, int column, Type keyType, KeyFilterBuilder keys)
            throws DeclinedException, HiveException {
        PrimitiveTypeInfo hiveType =
                (PrimitiveTypeInfo) requireNonNull(join.getKeys().get((byte) join.getPosBigTable()))
                        .get(column)
                        .getTypeInfo();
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
    }

    private static MapJoinBytesTableContainer smallTable(MapJoinOperator join) throws DeclinedException, HiveException {
        MapJoinTableContainer table = tables(join)[1 - join.getConf().getPosBigTable()];
        // The other kinds may have spilled some keys, or cannot list them.
        if (!(table instanceof MapJoinBytesTableContainer) || table.size() > MAX_ENTRIES) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "a hash table of another kind, or too large");
        }
        return (MapJoinBytesTableContainer) table;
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
