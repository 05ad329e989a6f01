package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;

import dev.sluice.spark.translate.ScanChain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression$;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Option;

/**
 * The stored values that the operators above a Sluice node use. Agents return no struct, so each field of one becomes a
 * column of its own.
 */
final class NeededColumns {
    private final List<Attribute> available;
    private final Map<Expression, NamedExpression> needed = new LinkedHashMap<>();

    /** The residual conjuncts are part of the source's filter, but served rows have not passed them. */
    NeededColumns(SparkPlan source, List<Expression> residual) {
        available = toJava(source.output());
        available.replaceAll(column -> residual.stream()
                        .anyMatch(conjunct -> conjunct instanceof IsNotNull
                                && conjunct.references().contains(column))
                ? column.withNullability(true)
                : column);
    }

    /** Notes what the expression uses, and returns it as one over {@link #columns}. */
    Expression rewrite(Expression user) {
        if (!ScanChain.isColumnOrField(user)) {
            return user.mapChildren(this::rewrite);
        }
        NamedExpression column = needed.computeIfAbsent(user.canonicalized(), absent -> name(user));
        return user instanceof Attribute ? user : column.toAttribute();
    }

    List<NamedExpression> columns() {
        return new ArrayList<>(needed.values());
    }

    private NamedExpression name(Expression value) {
        if (value instanceof Attribute) {
            // The source's own attribute knows whether the filter has ruled out NULL.
            return available.stream().filter(value::semanticEquals).findFirst().orElse((Attribute) value);
        }
        scala.collection.immutable.List<String> none = toScala(Collections.<String>emptyList());
        String name = ((GetStructField) value).extractFieldName();
        return new Alias(value, name, NamedExpression$.MODULE$.newExprId(), none, Option.empty(), none);
    }
}
