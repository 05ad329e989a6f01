package dev.sluice.bench.scan.fragments;

import static dev.sluice.bench.scan.fragments.Plan.columnNames;
import static dev.sluice.bench.scan.fragments.Plan.day;
import static dev.sluice.bench.scan.fragments.Plan.in;
import static dev.sluice.bench.scan.fragments.Plan.number;
import static dev.sluice.bench.scan.fragments.Plan.prefix;
import static dev.sluice.bench.scan.fragments.Plan.test;
import static dev.sluice.bench.scan.fragments.Plan.text;
import static dev.sluice.protocol.Function.ADD;
import static dev.sluice.protocol.Function.AND;
import static dev.sluice.protocol.Function.EQUAL;
import static dev.sluice.protocol.Function.GREATER;
import static dev.sluice.protocol.Function.GREATER_OR_EQUAL;
import static dev.sluice.protocol.Function.LESS;
import static dev.sluice.protocol.Function.LESS_OR_EQUAL;
import static dev.sluice.protocol.Function.LIKE;
import static dev.sluice.protocol.Function.MULTIPLY;
import static dev.sluice.protocol.Function.NOT;
import static dev.sluice.protocol.Function.OR;
import static dev.sluice.protocol.Function.SUBTRACT;

import dev.sluice.bench.scan.orc.OrcAggregates;
import dev.sluice.bench.scan.orc.OrcProgram;
import dev.sluice.bench.scan.orc.OrcTop;
import dev.sluice.bench.suite.GeneratedTable;
import dev.sluice.bench.suite.TpchData;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Types;
import java.util.List;
import java.util.stream.Stream;

/** Fragments 1 to 14: a TPC-H query's filter on one table, with the columns or aggregates that the rest needs. */
public final class TpchWorkloads {
    private static final String REVENUE = "l_extendedprice * (1 - l_discount)";
    private static final Expression ONE = number(Types.decimal(1, 0), 1);

    private final GeneratedTable lineitem;
    private final GeneratedTable orders;
    private final GeneratedTable customer;

    public TpchWorkloads(double scale) {
        lineitem = new TpchData("lineitem", scale);
        orders = new TpchData("orders", scale);
        customer = new TpchData("customer", scale);
    }

    public List<Workload> all() {
        return List.of(
                q1(), q6(), q3(), q4(), q10(), q12(), q13(), q14(), q15(), q17(), q18(), q19(), q22(), topOrders());
    }

    private Workload q1() {
        Plan plan = new Plan(lineitem);
        Expression quantity = plan.column("l_quantity");
        Expression price = plan.column("l_extendedprice");
        Expression discount = plan.column("l_discount");
        Expression taxed = Expressions.call(ADD, Types.decimal(16, 2), ONE, plan.column("l_tax"));
        plan.where(plan.compare("l_shipdate", LESS_OR_EQUAL, day("1998-09-02")))
                .groupBy(plan.column("l_returnflag"), plan.column("l_linestatus"))
                .sum(
                        quantity,
                        price,
                        revenue(plan),
                        Expressions.call(MULTIPLY, Types.decimal(38, 6), revenue(plan), taxed),
                        discount)
                .count(quantity, price, discount)
                .countRows();
        String sql =
                "SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice), sum(" + REVENUE + "), sum("
                        + REVENUE + " * (1 + l_tax)), sum(l_discount), count(l_quantity), count(l_extendedprice), "
                        + "count(l_discount), count(*) FROM t WHERE l_shipdate <= DATE '1998-09-02' GROUP BY ALL";
        OrcProgram orc = new OrcProgram(
                rows -> rows.keepBetween("l_shipdate", Integer.MIN_VALUE, day("1998-09-02")),
                OrcAggregates::pricingSummary);
        return new Workload(1, "Q1", lineitem, plan.build(), sql, orc);
    }

    private Workload q6() {
        Plan plan = new Plan(lineitem);
        plan.whereDate("l_shipdate", "1994-01-01", "1995-01-01")
                .where(
                        plan.compare("l_discount", GREATER_OR_EQUAL, 5),
                        plan.compare("l_discount", LESS_OR_EQUAL, 7),
                        plan.compare("l_quantity", LESS, 2400))
                .sum(Expressions.call(
                        MULTIPLY, Types.decimal(31, 4), plan.column("l_extendedprice"), plan.column("l_discount")));
        String sql = "SELECT sum(l_extendedprice * l_discount) FROM t WHERE l_shipdate >= DATE '1994-01-01' "
                + "AND l_shipdate < DATE '1995-01-01' AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24";
        OrcProgram orc = new OrcProgram(
                rows -> rows.keepBetween("l_shipdate", day("1994-01-01"), day("1994-12-31"))
                        .keepBetween("l_discount", 5, 7)
                        .keepBetween("l_quantity", Integer.MIN_VALUE, 2399),
                OrcAggregates::discountedAmount);
        return new Workload(2, "Q6", lineitem, plan.build(), sql, orc);
    }

    private Workload q3() {
        Plan plan = new Plan(lineitem);
        plan.where(plan.compare("l_shipdate", GREATER, day("1995-03-15")));
        return plan.returning(
                3,
                "Q3 lineitem",
                "l_shipdate > DATE '1995-03-15'",
                rows -> rows.keepBetween("l_shipdate", day("1995-03-16"), Integer.MAX_VALUE),
                "l_orderkey",
                "l_extendedprice",
                "l_discount");
    }

    private Workload q4() {
        Plan plan = new Plan(lineitem);
        plan.where(test(LESS, plan.column("l_commitdate"), plan.column("l_receiptdate")));
        return plan.returning(
                4,
                "Q4 lineitem",
                "l_commitdate < l_receiptdate",
                rows -> rows.keepLess("l_commitdate", "l_receiptdate"),
                "l_orderkey");
    }

    private Workload q10() {
        Plan plan = new Plan(lineitem);
        plan.where(test(EQUAL, plan.column("l_returnflag"), text("R")));
        return plan.returning(
                5,
                "Q10 lineitem",
                "l_returnflag = 'R'",
                rows -> rows.keepAnyOf("l_returnflag", "R"),
                "l_orderkey",
                "l_extendedprice",
                "l_discount");
    }

    private Workload q12() {
        Plan plan = new Plan(lineitem);
        plan.where(
                        in(plan.column("l_shipmode"), Stream.of(text("MAIL"), text("SHIP"))),
                        test(LESS, plan.column("l_commitdate"), plan.column("l_receiptdate")),
                        test(LESS, plan.column("l_shipdate"), plan.column("l_commitdate")))
                .whereDate("l_receiptdate", "1994-01-01", "1995-01-01");
        return plan.returning(
                6,
                "Q12 lineitem",
                "l_shipmode IN ('MAIL', 'SHIP') AND l_commitdate < l_receiptdate AND l_shipdate < l_commitdate "
                        + "AND l_receiptdate >= DATE '1994-01-01' AND l_receiptdate < DATE '1995-01-01'",
                rows -> rows.keepBetween("l_receiptdate", day("1994-01-01"), day("1994-12-31"))
                        .keepLess("l_commitdate", "l_receiptdate")
                        .keepLess("l_shipdate", "l_commitdate")
                        .keepAnyOf("l_shipmode", "MAIL", "SHIP"),
                "l_orderkey",
                "l_shipmode");
    }

    private Workload q13() {
        Plan plan = new Plan(orders);
        plan.where(test(NOT, test(LIKE, plan.column("o_comment"), text("%special%requests%"))));
        return plan.returning(
                7,
                "Q13 orders",
                "o_comment NOT LIKE '%special%requests%'",
                rows -> rows.keepByParts("o_comment", false, "special", "requests"),
                "o_orderkey",
                "o_custkey");
    }

    private Workload q14() {
        return new Plan(lineitem)
                .whereDate("l_shipdate", "1995-09-01", "1995-10-01")
                .returning(
                        8,
                        "Q14 lineitem",
                        "l_shipdate >= DATE '1995-09-01' AND l_shipdate < DATE '1995-10-01'",
                        rows -> rows.keepBetween("l_shipdate", day("1995-09-01"), day("1995-09-30")),
                        "l_partkey",
                        "l_extendedprice",
                        "l_discount");
    }

    private Workload q15() {
        Plan plan = new Plan(lineitem);
        plan.whereDate("l_shipdate", "1996-01-01", "1996-04-01")
                .groupBy(plan.column("l_suppkey"))
                .sum(revenue(plan));
        String sql = "SELECT l_suppkey, sum(" + REVENUE + ") FROM t WHERE l_shipdate >= DATE '1996-01-01' "
                + "AND l_shipdate < DATE '1996-04-01' GROUP BY ALL";
        OrcProgram orc = new OrcProgram(
                rows -> rows.keepBetween("l_shipdate", day("1996-01-01"), day("1996-03-31")),
                OrcAggregates::revenueBySupplier);
        return new Workload(9, "Q15 by supplier", lineitem, plan.build(), sql, orc);
    }

    private Workload q17() {
        Plan plan = new Plan(lineitem);
        plan.groupBy(plan.column("l_partkey")).sum(plan.column("l_quantity")).count(plan.column("l_quantity"));
        String sql = "SELECT l_partkey, sum(l_quantity), count(l_quantity) FROM t GROUP BY ALL";
        return new Workload(
                10,
                "Q17 by part",
                lineitem,
                plan.build(),
                sql,
                new OrcProgram(rows -> {}, OrcAggregates::averageQuantityByPart));
    }

    private Workload q18() {
        Plan plan = new Plan(lineitem);
        plan.groupBy(plan.column("l_orderkey")).sum(plan.column("l_quantity"));
        String sql = "SELECT l_orderkey, sum(l_quantity) FROM t GROUP BY ALL";
        return new Workload(
                11,
                "Q18 by order",
                lineitem,
                plan.build(),
                sql,
                new OrcProgram(rows -> {}, OrcAggregates::quantityByOrder));
    }

    private Workload q19() {
        Plan plan = new Plan(lineitem);
        Expression[] ranges = Stream.of(100, 1000, 2000)
                .map(from -> test(
                        AND,
                        plan.compare("l_quantity", GREATER_OR_EQUAL, from),
                        plan.compare("l_quantity", LESS_OR_EQUAL, from + 1000)))
                .toArray(Expression[]::new);
        plan.where(
                test(EQUAL, plan.column("l_shipinstruct"), text("DELIVER IN PERSON")),
                in(plan.column("l_shipmode"), Stream.of(text("AIR"), text("AIR REG"))),
                test(OR, ranges));
        return plan.returning(
                12,
                "Q19 lineitem",
                "l_shipinstruct = 'DELIVER IN PERSON' AND l_shipmode IN ('AIR', 'AIR REG') AND "
                        + "(l_quantity BETWEEN 1 AND 11 OR l_quantity BETWEEN 10 AND 20 OR l_quantity BETWEEN 20 AND 30)",
                rows -> rows.keepAnyOf("l_shipmode", "AIR", "AIR REG")
                        .keepAnyOf("l_shipinstruct", "DELIVER IN PERSON")
                        .keepBetween("l_quantity", 100, 3000),
                "l_partkey",
                "l_quantity",
                "l_extendedprice",
                "l_discount");
    }

    private Workload q22() {
        String[] codes = {"13", "31", "23", "29", "30", "18", "17"};
        Plan plan = new Plan(customer);
        plan.where(in(prefix(plan.column("c_phone"), 2), Stream.of(codes).map(Plan::text)));
        return plan.returning(
                13,
                "Q22 customer",
                "substr(c_phone, 1, 2) IN ('" + String.join("', '", codes) + "')",
                rows -> rows.keepByPrefix("c_phone", 2, codes),
                "c_custkey",
                "c_phone",
                "c_acctbal");
    }

    private Workload topOrders() {
        List<String> columns = List.of(columnNames(orders));
        Fragment fragment = new Plan(orders)
                .select(columnNames(orders))
                .top(100, columns.indexOf("o_totalprice"))
                .build();
        return new Workload(
                14,
                "top 100 orders",
                orders,
                fragment,
                "SELECT * FROM t ORDER BY o_totalprice DESC LIMIT 100",
                OrcTop.program("o_totalprice", 100, columns));
    }

    private static Expression revenue(Plan plan) {
        Expression share = Expressions.call(SUBTRACT, Types.decimal(16, 2), ONE, plan.column("l_discount"));
        return Expressions.call(MULTIPLY, Types.decimal(32, 4), plan.column("l_extendedprice"), share);
    }
}
