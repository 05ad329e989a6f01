package dev.sluice.spark;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Reverse;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.Option;
import scala.Tuple2;
import scala.runtime.AbstractFunction1;
import scala.runtime.AbstractPartialFunction;
import scala.runtime.BoxedUnit;

/** An access-control extension that makes every table look like {@link #VIEW}, through the hook that a session names. */
public final class PolicyExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    static final String HOOK = "spark.policy.hook";
    /** Agents can compute the first mask and not the second. */
    static final String VIEW =
            "SELECT id, quantity, substr(note, 1, 6) AS note, reverse(code) AS code FROM items WHERE id > 7000";

    enum Hook {
        ANALYZER,
        STAGE_PREPARATION,
        BEFORE_TRANSITIONS,
        AFTER_TRANSITIONS
    }

    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        extensions.injectPostHocResolutionRule(
                session -> rule(session, Hook.ANALYZER, PolicyExtension::guardRelations));
        extensions.injectQueryStagePrepRule(
                session -> rule(session, Hook.STAGE_PREPARATION, PolicyExtension::guardScans));
        extensions.injectColumnar(session -> new ColumnarRule() {
            @Override
            public Rule<SparkPlan> preColumnarTransitions() {
                return rule(session, Hook.BEFORE_TRANSITIONS, PolicyExtension::guardScans);
            }

            @Override
            public Rule<SparkPlan> postColumnarTransitions() {
                return rule(session, Hook.AFTER_TRANSITIONS, PolicyExtension::guardTransitions);
            }
        });
        return BoxedUnit.UNIT;
    }

    private static <T extends TreeNode<?>> Rule<T> rule(SparkSession session, Hook hook, UnaryOperator<T> change) {
        return new Rule<>() {
            @Override
            public T apply(T plan) {
                return session.conf().get(HOOK, "").equals(hook.name()) ? change.apply(plan) : plan;
            }
        };
    }

    /** The raw types are for Scala 2.12 and 2.13 alike. */
    @SuppressWarnings({"rawtypes", "unchecked"})
    private static LogicalPlan guardRelations(LogicalPlan plan) {
        AbstractPartialFunction guard = new AbstractPartialFunction<LogicalPlan, Tuple2<LogicalPlan, ?>>() {
            @Override
            public boolean isDefinedAt(LogicalPlan node) {
                return node instanceof LogicalRelation;
            }

            @Override
            public Tuple2<LogicalPlan, ?> apply(LogicalPlan relation) {
                List<Attribute> stored = toJava(relation.output());
                List<NamedExpression> masked = masked(stored, id -> NamedExpression.newExprId());
                List<Tuple2<Attribute, Attribute>> renamed = IntStream.range(0, stored.size())
                        .mapToObj(i -> new Tuple2<>(stored.get(i), masked.get(i).toAttribute()))
                        .toList();
                return new Tuple2<>(
                        new Project(toScala(masked), new Filter(visible(stored), relation)), toScala(renamed));
            }
        };
        return (LogicalPlan) plan.transformUpWithNewOutput(guard, node -> false, node -> true);
    }

    private static SparkPlan guardScans(SparkPlan node) {
        return node instanceof FileSourceScanExec ? guard(node) : node.mapChildren(PolicyExtension::guardScans);
    }

    /** Rows can no longer be filtered directly above a columnar scan, so this looks for the scan's transition. */
    private static SparkPlan guardTransitions(SparkPlan node) {
        return node instanceof ColumnarToRowExec toRows && toRows.child() instanceof FileSourceScanExec
                ? guard(node)
                : node.mapChildren(PolicyExtension::guardTransitions);
    }

    private static SparkPlan guard(SparkPlan scan) {
        List<Attribute> stored = toJava(scan.output());
        return new ProjectExec(toScala(masked(stored, id -> id)), new FilterExec(visible(stored), scan));
    }

    /** Every query reads {@code id}, the first column. */
    private static Expression visible(List<Attribute> columns) {
        return new GreaterThan(columns.get(0), new Literal(7000L, LongType));
    }

    private static List<NamedExpression> masked(List<Attribute> columns, UnaryOperator<ExprId> identify) {
        return columns.stream()
                .map(column -> switch (column.name()) {
                    case "note" ->
                        alias(
                                new Substring(column, new Literal(1, IntegerType), new Literal(6, IntegerType)),
                                column,
                                identify);
                    case "code" -> alias(new Reverse(column), column, identify);
                    default -> (NamedExpression) column;
                })
                .toList();
    }

    private static NamedExpression alias(Expression mask, Attribute column, UnaryOperator<ExprId> identify) {
        return new Alias(
                mask,
                column.name(),
                identify.apply(column.exprId()),
                toScala(List.<String>of()),
                Option.empty(),
                toScala(List.<String>of()));
    }
}
