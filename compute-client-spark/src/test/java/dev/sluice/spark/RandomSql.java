package dev.sluice.spark;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws awkward rows, and well-typed expressions over them. In a template, {@code <kind>} stands for an operand. */
final class RandomSql {
    private static final Pattern OPERAND = Pattern.compile("<([a-z]+)>");

    /** A kind's column has the kind's name after {@code c_}. The first values are harmless, and drawn more often. */
    private record Kind(String name, String type, List<String> values, List<String> templates) {
        Kind(String name, String type, String values, String templates) {
            this(
                    name,
                    type,
                    List.of(values.split("; ", -1)),
                    List.of(templates.strip().split(";\\s+", -1)));
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind("bool", "boolean", "true; false; true", """
                    <int> < <long>; <double> >= <float>; <decimal> = <wide>; <text> <= <text>; <date> > <date>;
                    <double> <=> <double>; <bool> AND <bool>; <bool> OR <bool>; NOT <bool>; <text> IS NULL;
                    <int> IN (1, -3, NULL); <text> LIKE '%_b%'; <text> LIKE '_'; <text> RLIKE '^[a-z1]+$';
                    contains(<text>, <text>); startswith(<text>, <text>); endswith(<text>, <text>);
                    <long> BETWEEN <int> AND 7"""),
            new Kind("int", "int", "1; 7; -3; 0; -1; 25; 2147483647; -2147483648", """
                    <int> + <int>; <int> * <int>; <int> % <int>; - <int>; abs(<int>); round(<int>, -1); length(<text>);
                    instr(<text>, <text>); CAST(<double> AS int); CAST(<decimal> AS int); try_cast(<text> AS int);
                    CAST(<long> AS int); CAST(<bool> AS int); year(<date>); dayofweek(<date>); dayofyear(<date>);
                    datediff(<date>, <date>); if(<bool>, <int>, <int>); nullif(<int>, <int>); try_add(<int>, <int>)"""),
            new Kind(
                    "long",
                    "bigint",
                    "2; -15; 16777217; 0; -1; 9007199254740993; 9223372036854775807; -9223372036854775808",
                    """
                    <long> - <int>; <long> * <long>; <long> div <long>; floor(<double>); ceil(<double>);
                    CAST(<float> AS bigint); CAST(<wide> AS bigint); coalesce(<long>, <int>); round(<long>, -2)"""),
            new Kind("float", "float", "1.5; -0.1; 3; -0.0; 0; NaN; Infinity; 3.4E38; 1.4E-45", """
                    <float> + <float>; <float> * <float>; <float> % <float>; abs(<float>); CAST(<long> AS float);
                    CAST(<double> AS float)"""),
            new Kind(
                    "double",
                    "double",
                    "2.5; -0.5; 1.005; 1.0049999999999997; -0.0; 0; NaN; -Infinity; 1.0E308; 2147483647.5",
                    """
                    <double> - <float>; <double> * <double>; <double> / <int>; <double> % <double>; round(<double>, 2);
                    round(<double>); - <double>; CAST(<wide> AS double); try_cast(<text> AS double);
                    CASE WHEN <bool> THEN <double> WHEN <bool> THEN <long> END"""),
            new Kind("decimal", "decimal(9,2)", "1.25; -2.50; 0.05; 0; 9999999.99; -9999999.95", """
                    <decimal> + <decimal>; <decimal> * <decimal>; <decimal> / <decimal>; <decimal> % <decimal>;
                    round(<decimal>, 1); round(<decimal>, -1); floor(<decimal>); ceil(<decimal>); abs(<decimal>);
                    CAST(<wide> AS decimal(9,2)); try_cast(<text> AS decimal(9,2)); <decimal> - <int>"""),
            new Kind(
                    "wide",
                    "decimal(38,10)",
                    "0.5; -7.0000000005; 12345.678; 0; 1234567890123456.0123456789; -9999999999999999999999999999.9999999999",
                    """
                    <wide> + <decimal>; <wide> * <wide>; <wide> / <decimal>; <decimal> / <wide>; <wide> % <decimal>;
                    - <wide>; round(<wide>, 3); CAST(<long> AS decimal(38,10))"""),
            new Kind("text", "string", "ab; 12; a,b; ;  b ; -1.5; 2020-02-29; Straße; 😀b; 日本語", """
                    substr(<text>, <int>, <int>); upper(<text>); lower(<text>); trim(<text>); concat(<text>, <text>);
                    replace(<text>, <text>, <text>); split_part(<text>, ',', 2); split(<text>, 'b')[0]; rpad(<text>, 3);
                    CAST(<long> AS string); CAST(<date> AS string); CAST(<bool> AS string); coalesce(<text>, <text>)"""),
            new Kind("date", "date", "2020-01-31; 1969-12-31; 2000-02-29; 1582-10-15; 9999-12-31", """
                    date_add(<date>, <int> % 999); date_sub(<date>, <int> % 999); add_months(<date>, <int> % 99);
                    trunc(<date>, 'week'); trunc(<date>, 'quarter'); try_cast(<text> AS date)"""));

    /** None depends on the order of rows within a group of one. */
    private static final List<String> MEASURES = List.of(
            "sum(<long>)",
            "sum(<decimal>)",
            "sum(<float>)",
            "avg(<int>)",
            "avg(<decimal>)",
            "count(<text>)",
            "var_pop(<double>)",
            "covar_pop(<int>, <float>)",
            "sum(<int>) FILTER (WHERE <bool>)");

    private static final int HARMLESS_VALUES = 3;

    private final Random random;

    RandomSql(long seed) {
        random = new Random(seed);
    }

    /** A query that gives this many rows, numbered by {@code id}. */
    String rows(int count) {
        String values = IntStream.range(0, count)
                .mapToObj(id -> KINDS.stream().map(this::value).collect(Collectors.joining(", ", "(" + id + ", ", ")")))
                .collect(Collectors.joining(", "));
        String names = KINDS.stream().map(Kind::name).collect(Collectors.joining(", v_", "v_", ""));
        String casts = KINDS.stream()
                .map(kind -> "CAST(v_%1$s AS %2$s) AS c_%1$s".formatted(kind.name(), kind.type()))
                .collect(Collectors.joining(", "));
        return "SELECT id, %s FROM VALUES %s AS t(id, %s)".formatted(casts, values, names);
    }

    String condition() {
        return operand("bool", 2);
    }

    String measure() {
        return random.nextInt(4) == 0
                ? fill(pick(MEASURES), 1)
                : "max" + operand(pick(KINDS).name(), 2);
    }

    private String value(Kind kind) {
        List<String> values =
                random.nextBoolean() ? kind.values() : kind.values().subList(0, HARMLESS_VALUES);
        return random.nextInt(8) == 0 ? "NULL" : "'" + pick(values) + "'";
    }

    private String operand(String name, int depth) {
        if (depth == 0) {
            return "c_" + name;
        }
        Kind kind = KINDS.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        return "(" + fill(pick(kind.templates()), depth - 1) + ")";
    }

    private String fill(String template, int depth) {
        return OPERAND.matcher(template)
                .replaceAll(found -> Matcher.quoteReplacement(operand(found.group(1), random.nextInt(depth + 1))));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
