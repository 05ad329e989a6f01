package dev.sluice.scan;

import static dev.sluice.scan.failure.RefusalException.checkRequest;

import dev.sluice.protocol.Column;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Features;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.Signatures;
import dev.sluice.protocol.SortKey;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.format.ValueRange;
import java.util.List;
import java.util.Set;

/** Everything in a request is a claim. What passes here is well typed, so nothing later checks it again. */
final class RequestChecker {
    private static final Set<UnitAnchor> PARQUET_ANCHORS =
            Set.of(UnitAnchor.MIDPOINT, UnitAnchor.FIRST_DATA_PAGE, UnitAnchor.CHUNK_START);

    private final ScanRequest request;
    private final Fragment fragment;

    private RequestChecker(ScanRequest request) {
        this.request = request;
        fragment = request.getFragment();
    }

    /** Returns the request's fragment with each parameter replaced by its value. */
    static Fragment checkAndBind(ScanRequest request) {
        RequestChecker checker = new RequestChecker(request);
        checker.checkFeatures();
        checker.checkShape();
        return checker.bindFragment();
    }

    private void checkFeatures() {
        for (String feature : request.getRequiredFeaturesList()) {
            if (!Features.ALL.contains(feature)) {
                String name = feature.matches("[a-z0-9_./]{1,64}") ? feature : "a required feature";
                throw new RefusalException(Reason.UNSUPPORTED_FEATURE, "this agent lacks " + name);
            }
        }
    }

    private void checkShape() {
        FileFormat format = request.getFile().getFormat();
        UnitAnchor anchor = request.getAnchor();
        checkRequest(
                format == FileFormat.ORC
                        ? anchor == UnitAnchor.STRIPE_START
                        : format == FileFormat.PARQUET && PARQUET_ANCHORS.contains(anchor),
                "the file format is unknown or has no such unit anchor");
        checkRequest(
                request.getRange().getStart() >= 0
                        && request.getRange().getStart() <= request.getRange().getEnd(),
                "the range is negative");
        checkRequest(fragment.getLimit() >= 0, "the limit is negative");
        checkRequest(
                !fragment.hasAggregation() || (fragment.getProjectionsCount() == 0 && !fragment.hasLimit()),
                "an aggregation comes with projections or a limit");
        for (Column column : fragment.getColumnsList()) {
            checkRequest(Types.isValid(column.getType()), "a column's type is invalid");
            checkRequest(
                    column.getPathCount() > 0
                            && column.getPathList().stream().allMatch(step -> step.getPosition() >= 0),
                    "a column's path is invalid");
        }
        for (SortKey key : fragment.getOrderList()) {
            checkRequest(
                    key.getProjection() >= 0 && key.getProjection() < fragment.getProjectionsCount(),
                    "a sort key is not a projection");
            checkRequest(
                    fragment.getLimit() > 0 && fragment.getLimit() <= Limits.MAX_TOP_N,
                    "the top-N is empty or too large");
        }
        for (Expression filter : fragment.getFiltersList()) {
            checkRequest(filter.getType().equals(Types.BOOLEAN), "a filter is not boolean");
        }
        for (Measure measure : fragment.getAggregation().getMeasuresList()) {
            checkRequest(
                    Types.isValid(measure.getType()) && Signatures.accepts(measure), "a measure's types are wrong");
        }
    }

    private Fragment bindFragment() {
        Fragment.Builder bound = fragment.toBuilder()
                .clearFilters()
                .addAllFilters(bind(fragment.getFiltersList(), 1))
                .clearJoinKeys()
                .addAllJoinKeys(bind(fragment.getJoinKeysList(), 1))
                .clearProjections()
                .addAllProjections(bind(fragment.getProjectionsList(), 1));
        if (fragment.hasAggregation()) {
            bound.getAggregationBuilder()
                    .clearKeys()
                    .addAllKeys(bind(fragment.getAggregation().getKeysList(), 1));
            for (Measure.Builder measure : bound.getAggregationBuilder().getMeasuresBuilderList()) {
                if (measure.hasArgument()) {
                    measure.setArgument(bind(measure.getArgument(), 1));
                }
                if (measure.hasSecondArgument()) {
                    measure.setSecondArgument(bind(measure.getSecondArgument(), 1));
                }
            }
        }
        return bound.build();
    }

    private List<Expression> bind(List<Expression> expressions, int depth) {
        return expressions.stream().map(expression -> bind(expression, depth)).toList();
    }

    /** The result is rebuilt from the known fields, so that equal expressions are equal objects. */
    private Expression bind(Expression expression, int depth) {
        Type type = expression.getType();
        checkRequest(depth <= Expressions.MAX_DEPTH, "an expression is nested too deeply");
        checkRequest(Types.isValid(type), "an expression's type is invalid");
        if (expression.hasColumn()) {
            int index = expression.getColumn();
            checkRequest(index >= 0 && index < fragment.getColumnsCount(), "a column index is out of range");
            checkRequest(type.equals(fragment.getColumns(index).getType()), "a column is used with another type");
            return Expression.newBuilder()
                    .setType(fragment.getColumns(index).getType())
                    .setColumn(index)
                    .build();
        }
        if (expression.hasParameter()) {
            int index = expression.getParameter();
            checkRequest(index >= 0 && index < request.getParametersCount(), "a parameter index is out of range");
            return literal(type, request.getParameters(index));
        }
        if (expression.hasLiteral()) {
            return literal(type, expression.getLiteral());
        }
        checkRequest(Signatures.accepts(expression), "a function is unknown or its types are wrong");
        return Expressions.call(expression.getFunction(), type, bind(expression.getArgumentsList(), depth + 1));
    }

    private static Expression literal(Type type, Value value) {
        ValueRange range = ValueRange.ofResult(type);
        long number = value.getInteger();
        boolean inRange = type.equals(Types.BOOLEAN) ? number >>> 1 == 0 : range == null || range.contains(number);
        checkRequest(Values.fits(value, type) && inRange, "a value does not fit its type");
        return Expressions.literal(type, value);
    }
}
