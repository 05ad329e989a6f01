package dev.sluice.presto.plan;

import com.facebook.presto.expressions.RowExpressionRewriter;
import com.facebook.presto.expressions.RowExpressionTreeRewriter;
import com.facebook.presto.spi.relation.LambdaDefinitionExpression;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression;
import dev.sluice.presto.translate.ScanColumns;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds and replaces what an expression takes from a scan. */
final class Variables {
    private Variables() {}

    /** The scan's columns, and the fields of them that are used without the rest of their struct. */
    static Set<RowExpression> pathsIn(RowExpression expression) {
        Set<RowExpression> paths = new LinkedHashSet<>();
        if (expression instanceof LambdaDefinitionExpression) {
            // It reaches columns only through the arguments of the BIND around it.
            return paths;
        }
        if (ScanColumns.isPath(expression)) {
            paths.add(expression);
        } else {
            expression.getChildren().forEach(child -> paths.addAll(pathsIn(child)));
        }
        return paths;
    }

    static RowExpression replaceFields(RowExpression expression, Map<RowExpression, RowExpression> replacements) {
        if (replacements.isEmpty()) {
            return expression;
        }
        return RowExpressionTreeRewriter.rewriteWith(
                new RowExpressionRewriter<Void>() {
                    @Override
                    public @Nullable RowExpression rewriteSpecialForm(
                            SpecialFormExpression node, Void context, RowExpressionTreeRewriter<Void> rewriter) {
                        return replacements.get(node);
                    }
                },
                expression);
    }
}
