package dev.sluice.hive.version;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Hive 3 declares these to return classes such as ArrayList, and Hive 4 interfaces, so no direct call links to both. */
@SuppressWarnings("unchecked")
public final class Getters {
    private Getters() {}

    public static List<Task<?>> rootTasks(ExplainWork explain) {
        return (List<Task<?>>) get(explain, "getRootTasks");
    }

    /** The operators with which the vertex starts. */
    public static Collection<Operator<?>> roots(MapWork vertex) {
        return ((Map<String, Operator<?>>) get(vertex, "getAliasToWork")).values();
    }

    public static Map<Path, PartitionDesc> partitions(MapWork vertex) {
        return (Map<Path, PartitionDesc>) get(vertex, "getPathToPartitionInfo");
    }

    public static List<ExprNodeDesc> keys(GroupByDesc aggregate) {
        return (List<ExprNodeDesc>) get(aggregate, "getKeys");
    }

    public static List<ExprNodeDesc> keys(ReduceSinkDesc sink) {
        return (List<ExprNodeDesc>) get(sink, "getKeyCols");
    }

    public static List<AggregationDesc> measures(GroupByDesc aggregate) {
        return (List<AggregationDesc>) get(aggregate, "getAggregators");
    }

    public static List<ExprNodeDesc> parameters(AggregationDesc measure) {
        return (List<ExprNodeDesc>) get(measure, "getParameters");
    }

    public static List<String> fieldNames(StructTypeInfo struct) {
        return (List<String>) get(struct, "getAllStructFieldNames");
    }

    public static List<TypeInfo> fieldTypes(StructTypeInfo struct) {
        return (List<TypeInfo>) get(struct, "getAllStructFieldTypeInfos");
    }

    private static Object get(Object owner, String getter) {
        try {
            return owner.getClass().getMethod(getter).invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(getter, e);
        }
    }
}
