package dev.sluice.spark.join;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Rewrites a key, which is an expression over one node's output, as one over another's. */
final class Keys {
    /** Inlining a projection may multiply an expression's size. */
    private static final int MAX_PARTS = 32;

    private static final List<DataType> EXACT = Arrays.asList(
            DataTypes.BooleanType,
            DataTypes.ByteType,
            DataTypes.ShortType,
            DataTypes.IntegerType,
            DataTypes.LongType,
            DataTypes.DateType,
            DataTypes.TimestampType,
            DataTypes.TimestampNTZType,
            DataTypes.StringType,
            DataTypes.BinaryType);

    private Keys() {}

    /** Whether equal values of the type are the same value. Floats and text with a collation are not. */
    static boolean isExact(DataType type) {
        return type instanceof DecimalType || EXACT.contains(type);
    }

    /** Whether the key depends on the node's rows and on nothing else, and Sluice may evaluate it. */
    static boolean isOver(Expression key, SparkPlan node) {
        return !key.references().isEmpty()
                && key.references().subsetOf(node.outputSet())
                && key.deterministic()
                && !key.exists(part -> part instanceof PlanExpression || part instanceof UserDefinedExpression)
                && size(key) <= MAX_PARTS;
    }

    /** The key over the node's input. Null unless the node is a projection, or an aggregate that groups by the key. */
    static @Nullable Expression beneath(Expression key, SparkPlan node) {
        Expression inlined = null;
        if (node instanceof ProjectExec) {
            inlined = inline(key, toJava(((ProjectExec) node).projectList()));
        } else if (isGrouping(node)) {
            BaseAggregateExec aggregate = (BaseAggregateExec) node;
            List<NamedExpression> groups = toJava(aggregate.groupingExpressions());
            Expression overGroups = inline(key, toJava(aggregate.resultExpressions()));
            boolean sameThroughoutGroup = overGroups
                    .references()
                    .toSeq()
                    .forall(used -> isExact(used.dataType())
                            && groups.stream().anyMatch(group -> group.exprId().equals(used.exprId())));
            inlined = sameThroughoutGroup ? inline(overGroups, groups) : null;
        }
        return inlined != null && isOver(inlined, node.children().head()) ? inlined : null;
    }

    /** Other aggregates, such as that of session windows, merge rows whose keys differ. */
    static boolean isGrouping(SparkPlan node) {
        return node instanceof HashAggregateExec
                || node instanceof ObjectHashAggregateExec
                || node instanceof SortAggregateExec;
    }

    /** For two nodes whose columns match by position. */
    static Expression moved(Expression key, SparkPlan from, SparkPlan to) {
        return replace(key, toJava(from.output()), toJava(to.output()));
    }

    /** Names columns by position, so that the key is the same in every copy of the plan. */
    static Expression bound(Expression key, SparkPlan node) {
        return replace(key, toJava(node.output()), positions(node));
    }

    static Expression unbound(Expression key, SparkPlan node) {
        return key instanceof BoundReference
                ? node.output().apply(((BoundReference) key).ordinal())
                : key.mapChildren(part -> unbound(part, node));
    }

    static Expression replace(Expression key, List<Expression> from, List<Expression> to) {
        for (int i = 0; i < from.size(); i++) {
            if (from.get(i).semanticEquals(key)) {
                return to.get(i);
            }
        }
        return key.mapChildren(part -> replace(part, from, to));
    }

    private static Expression inline(Expression key, List<NamedExpression> definitions) {
        List<Expression> names = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (NamedExpression definition : definitions) {
            if (definition instanceof Alias) {
                names.add(definition.toAttribute());
                values.add(((Alias) definition).child());
            }
        }
        return replace(key, names, values);
    }

    private static List<Expression> positions(SparkPlan node) {
        List<Expression> positions = new ArrayList<>();
        for (Attribute column : toJava(node.output())) {
            positions.add(new BoundReference(positions.size(), column.dataType(), true));
        }
        return positions;
    }

    private static int size(Expression key) {
        List<Expression> parts = toJava(key.children());
        return 1 + parts.stream().mapToInt(Keys::size).sum();
    }
}
