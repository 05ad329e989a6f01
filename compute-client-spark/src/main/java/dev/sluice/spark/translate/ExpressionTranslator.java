package dev.sluice.spark.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Values;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.execution.ScalarSubquery;

/** Turns Spark expressions over a scan's output into the protocol's. */
final class ExpressionTranslator {
    /** Levels that are kept free for the casts and masks that a measure puts around its arguments. */
    private static final int MEASURE_DEPTH = 5;

    private final ScanColumns columns;
    private final boolean subqueriesFinished;

    /** Until subqueries have finished, each stands in as a NULL of its type, which tells whether it can be pushed. */
    ExpressionTranslator(ScanColumns columns, boolean subqueriesFinished) {
        this.columns = columns;
        this.subqueriesFinished = subqueriesFinished;
    }

    Expression translate(org.apache.spark.sql.catalyst.expressions.Expression source) throws DeclinedException {
        if (!source.deterministic()) {
            throw new DeclinedException(Reason.NONDETERMINISTIC, source.toString());
        }
        Expression translated = convert(source);
        if (Expressions.depth(translated) + MEASURE_DEPTH > Expressions.MAX_DEPTH) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "nested too deeply");
        }
        return translated;
    }

    /** For a part of an expression that {@link #translate} was given. */
    Expression convert(org.apache.spark.sql.catalyst.expressions.Expression source) throws DeclinedException {
        if (source instanceof Alias
                || source instanceof KnownNotNull
                || source instanceof KnownFloatingPointNormalized) {
            return convert(source.children().head());
        }
        Type type = SparkTypes.type(source.dataType());
        if (ScanChain.isColumnOrField(source)) {
            return columns.reference(source, type);
        }
        if (source instanceof Literal || (subqueriesFinished && isSubqueryResult(source))) {
            return SparkTypes.literal(source.eval(InternalRow.empty()), source.dataType());
        }
        if (isSubqueryResult(source)) {
            return Expressions.literal(type, Values.NULL);
        }
        return FunctionTable.translate(new Call(source, this));
    }

    /** Spark merges similar subqueries into one that returns a struct. */
    private static boolean isSubqueryResult(org.apache.spark.sql.catalyst.expressions.Expression source) {
        return source instanceof ScalarSubquery
                || (source instanceof GetStructField && isSubqueryResult(((GetStructField) source).child()));
    }
}
