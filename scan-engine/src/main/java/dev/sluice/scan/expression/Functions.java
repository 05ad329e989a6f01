package dev.sluice.scan.expression;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.scan.vector.Doubles;
import dev.sluice.scan.vector.Order;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** Chooses the kernel for each function. Calls have been checked against their signatures before they get here. */
final class Functions {
    private final Expression call;
    private final Function function;
    private final Type result;
    private final List<Evaluator> arguments;

    private Functions(Expression call, Compiler compiler) {
        this.call = call;
        function = call.getFunction();
        result = call.getType();
        // The members of an IN list go into a set, and would cost a vector each.
        long evaluated = function == Function.IN ? 1 : call.getArgumentsCount();
        arguments = call.getArgumentsList().stream()
                .limit(evaluated)
                .map(compiler::compile)
                .toList();
    }

    static Evaluator compile(Expression call, Compiler compiler) {
        RangeTest.Range range = RangeTest.Range.of(call);
        return range != null
                ? new RangeTest(compiler.compile(range.operand()), range)
                : new Functions(call, compiler).kernel();
    }

    private Evaluator kernel() {
        Evaluator first = arguments.get(0);
        return switch (function) {
            case AND, OR -> new Logic(arguments, function == Function.OR);
            case NOT -> new Not(first);
            case IS_NULL -> new IsNull(first);
            case CASE -> new Choice(arguments, Types.isText(result));
            case COALESCE -> coalesce();
            case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> comparison(function);
            case NOT_DISTINCT -> notDistinct();
            case IN -> new InList(comparable(0), literalsAfterFirst(), Types.isText(type(0)));

            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, INTEGER_DIVIDE ->
                widening(Numbers.arithmetic(function, first, type(0), arguments.get(1), type(1), result));
            case NEGATE -> widening(Numbers.negate(first, result));
            case ABS -> widening(Numbers.abs(first, result));
            case CAST -> cast(first);
            case ROUND ->
                widening(Rounding.round(first, type(0), (int) literal(1).getInteger(), result));
            case FLOOR, CEILING -> widening(Rounding.toWhole(function, first, type(0), result));
            case CAST_TRUNCATING -> Rounding.toWhole(function, first, type(0), result);
            case UNSCALED_VALUE -> first;
            case NORMALIZE_FLOAT -> new Mapping(first, Doubles::normalize);

            case SUBSTRING_CLIPPED -> new Substring(first, arguments.get(1), arguments.get(2));
            case STARTS_WITH -> byRow(TextKernels::startsWith);
            case ENDS_WITH -> byRow(TextKernels::endsWith);
            case CONTAINS -> contains(first);
            case LIKE -> like(first);
            case JAVA_REGEX_FIND -> byRow(new JavaRegex(literal(1).getText().toStringUtf8()));
            case LENGTH -> byRow(TextKernels::length);
            case UPPER -> byRow((in, row, out) -> TextKernels.changeCase(in, row, out, 'a'));
            case LOWER -> byRow((in, row, out) -> TextKernels.changeCase(in, row, out, 'A'));
            case TRIM, TRIM_LEFT, TRIM_RIGHT ->
                byRow((in, row, out) -> TextKernels.trim(
                        in, row, out, function != Function.TRIM_RIGHT, function != Function.TRIM_LEFT));
            case CONCAT -> byRow(TextKernels::concat);
            case REPLACE -> byRow(TextKernels::replace);
            case POSITION -> byRow(TextKernels::position);
            case SPLIT_PART, SPLIT_ELEMENT ->
                byRow((in, row, out) -> TextKernels.splitPart(in, row, out, function == Function.SPLIT_ELEMENT));
            case PAD_SPACES -> byRow(TextKernels::padSpaces);

            case YEAR -> datePart(LocalDate::getYear);
            case QUARTER -> datePart(date -> date.get(IsoFields.QUARTER_OF_YEAR));
            case MONTH -> datePart(LocalDate::getMonthValue);
            case DAY_OF_MONTH -> datePart(LocalDate::getDayOfMonth);
            case DAY_OF_YEAR -> datePart(LocalDate::getDayOfYear);
            case ISO_DAY_OF_WEEK -> datePart(date -> date.getDayOfWeek().getValue());
            case ADD_DAYS -> days(Function.ADD);
            case DAYS_BETWEEN -> days(Function.SUBTRACT);
            case ADD_MONTHS ->
                fit(byRow((in, row, out) -> LocalDate.ofEpochDay(in[0].values[row])
                        .plusMonths(in[1].values[row])
                        .toEpochDay()));
            case START_OF_WEEK -> startOf(date -> date.with(DayOfWeek.MONDAY));
            case START_OF_MONTH -> startOf(date -> date.withDayOfMonth(1));
            case START_OF_QUARTER -> startOf(date -> date.with(IsoFields.DAY_OF_QUARTER, 1));
            case START_OF_YEAR -> startOf(date -> date.withDayOfYear(1));
            case FUNCTION_UNSPECIFIED, UNRECOGNIZED -> throw new IllegalArgumentException("Unknown function");
        };
    }

    private Evaluator contains(Evaluator text) {
        return literal(1).hasText()
                ? new Containing(text, literal(1).getText().toByteArray(), null)
                : byRow(TextKernels::contains);
    }

    private Evaluator like(Evaluator text) {
        LikePattern pattern = new LikePattern(literal(1).getText().toByteArray());
        byte[] part = pattern.requiredPart();
        return part.length > 0 ? new Containing(text, part, pattern) : byRow(pattern);
    }

    private Evaluator coalesce() {
        List<Evaluator> branches = new ArrayList<>();
        for (Evaluator argument : arguments.subList(0, arguments.size() - 1)) {
            branches.addAll(List.of(new Not(new IsNull(argument)), argument));
        }
        branches.add(arguments.getLast());
        return new Choice(branches, Types.isText(result));
    }

    private Evaluator comparison(Function operator) {
        if (operator == Function.EQUAL && !literal(1).getText().isEmpty()) {
            return new TextEquals(arguments.get(0), literal(1).getText().toByteArray());
        }
        return new Comparison(
                Ordering.of(operator),
                comparable(0),
                comparable(1),
                Types.isText(type(0)) ? Order.TEXT : Order.NUMBERS);
    }

    private Evaluator notDistinct() {
        Evaluator leftNull = new IsNull(arguments.get(0));
        Evaluator rightNull = new IsNull(arguments.get(1));
        return new Choice(List.of(leftNull, rightNull, rightNull, leftNull, comparison(Function.EQUAL)), false);
    }

    private Evaluator cast(Evaluator input) {
        if (Types.isText(type(0))) {
            return TextCasts.parse(input, result);
        }
        return Types.isText(result) ? TextCasts.format(input, type(0)) : widening(Numbers.cast(input, type(0), result));
    }

    /** Lets an operation on decimals go past 64 bits. */
    private Evaluator widening(Evaluator narrow) {
        if (!Types.isDecimal(result) && !Types.isDecimal(type(0))) {
            return narrow;
        }
        List<Type> types =
                call.getArgumentsList().stream().map(Expression::getType).toList();
        return new DecimalArithmetic(function, narrow, arguments, types, result);
    }

    private Evaluator byRow(RowFunction.Kernel kernel) {
        return new RowFunction(kernel, arguments.toArray(Evaluator[]::new));
    }

    private Evaluator datePart(ToLongFunction<LocalDate> part) {
        return new Mapping(arguments.get(0), day -> part.applyAsLong(LocalDate.ofEpochDay(day)));
    }

    private Evaluator startOf(UnaryOperator<LocalDate> start) {
        return fit(datePart(date -> start.apply(date).toEpochDay()));
    }

    private Evaluator days(Function operation) {
        return fit(new ExactArithmetic(operation, arguments.get(0), arguments.get(1), Reason.ARITHMETIC_OVERFLOW));
    }

    private Evaluator fit(Evaluator wholeNumber) {
        return Numbers.fit(wholeNumber, 0, result);
    }

    private Type type(int index) {
        return call.getArguments(index).getType();
    }

    private Value literal(int index) {
        return call.getArguments(index).getLiteral();
    }

    private Evaluator comparable(int index) {
        return Types.isFloating(type(index))
                ? new Mapping(arguments.get(index), Doubles::orderKey)
                : arguments.get(index);
    }

    private List<Value> literalsAfterFirst() {
        return call.getArgumentsList().stream()
                .skip(1)
                .map(Expression::getLiteral)
                .toList();
    }
}
