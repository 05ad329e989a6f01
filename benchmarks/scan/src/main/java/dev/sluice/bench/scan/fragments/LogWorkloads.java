package dev.sluice.bench.scan.fragments;

import static dev.sluice.bench.scan.fragments.Plan.columnNames;
import static dev.sluice.bench.scan.fragments.Plan.day;
import static dev.sluice.bench.scan.fragments.Plan.in;
import static dev.sluice.bench.scan.fragments.Plan.number;
import static dev.sluice.bench.scan.fragments.Plan.prefix;
import static dev.sluice.bench.scan.fragments.Plan.test;
import static dev.sluice.bench.scan.fragments.Plan.text;
import static dev.sluice.protocol.Function.CONTAINS;
import static dev.sluice.protocol.Function.EQUAL;
import static dev.sluice.protocol.Function.GREATER_OR_EQUAL;
import static dev.sluice.protocol.Function.LOWER;

import dev.sluice.bench.scan.orc.OrcAggregates;
import dev.sluice.bench.scan.orc.OrcProgram;
import dev.sluice.bench.suite.LogTable;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Types;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fragments 15 to 21, over the log table. */
public final class LogWorkloads {
    private static final int ROWS_AT_SCALE_ONE = 5_000_000;
    private static final int ROWS_PER_SMALL_FILE = 5_000;

    private final LogTable logs;

    public LogWorkloads(double scale) {
        logs = new LogTable(Math.round(ROWS_AT_SCALE_ONE * scale));
    }

    public List<Workload> all() {
        LogTable smallFiles = new LogTable(logs.rowCount(), ROWS_PER_SMALL_FILE);
        return List.of(
                day(),
                oneId(),
                like(),
                summary(18, "logs summary", logs),
                errors(),
                users(),
                summary(21, "same, small files", smallFiles));
    }

    private Workload day() {
        Plan plan = new Plan(logs);
        plan.where(
                test(EQUAL, plan.column("optype"), text("11")),
                test(EQUAL, prefix(plan.column("downloadTime"), 10), text("20200709")));
        return plan.returning(
                15,
                "logs day",
                "optype = '11' AND substr(downloadTime, 1, 10) = '20200709'",
                rows -> rows.keepAnyOf("optype", "11").keepByPrefix("downloadTime", 10, "20200709"),
                Arrays.copyOf(columnNames(logs), 10));
    }

    private Workload oneId() {
        String id = LogTable.logId(logs.rowCount() / 3);
        Plan plan = new Plan(logs);
        plan.where(test(EQUAL, plan.column("logid"), text(id)));
        return plan.returning(
                16, "logs one id", "logid = '" + id + "'", rows -> rows.keepAnyOf("logid", id), columnNames(logs));
    }

    private Workload like() {
        Plan plan = new Plan(logs);
        plan.where(test(CONTAINS, plan.column("url"), text("checkout"))).countRows();
        OrcProgram orc = new OrcProgram(rows -> rows.keepByParts("url", true, "checkout"), OrcAggregates::rowCount);
        return new Workload(
                17, "logs like", logs, plan.build(), "SELECT count(*) FROM t WHERE url LIKE '%checkout%'", orc);
    }

    private static Workload summary(int number, String name, LogTable table) {
        Plan plan = new Plan(table);
        plan.groupBy(plan.column("optype"), plan.column("status"))
                .countRows()
                .count(plan.column("latency"))
                .sum(plan.column("latency"), plan.column("bytes"));
        String sql = "SELECT optype, status, count(*), count(latency), sum(latency), sum(bytes) FROM t GROUP BY ALL";
        return new Workload(
                number, name, table, plan.build(), sql, new OrcProgram(rows -> {}, OrcAggregates::logSummary));
    }

    private Workload errors() {
        Plan plan = new Plan(logs);
        plan.where(plan.compare("status", GREATER_OR_EQUAL, 500))
                .groupBy(Expressions.call(LOWER, Types.STRING, plan.column("url")))
                .countRows();
        String sql = "SELECT lower(url), count(*) FROM t WHERE status >= 500 GROUP BY ALL";
        OrcProgram orc = new OrcProgram(
                rows -> rows.keepBetween("status", 500, Integer.MAX_VALUE), OrcAggregates::countByLowerUrl);
        return new Workload(19, "logs errors", logs, plan.build(), sql, orc);
    }

    private Workload users() {
        List<Long> ids = IntStream.range(0, 1_000).mapToObj(LogTable::userId).toList();
        LongOpenHashSet set = new LongOpenHashSet(ids, 0.25f);
        Plan plan = new Plan(logs);
        plan.where(in(plan.column("user_id"), ids.stream().map(id -> number(Types.INT64, id))));
        return plan.returning(
                20,
                "logs users",
                ids.stream().map(String::valueOf).collect(Collectors.joining(", ", "user_id IN (", ")")),
                rows -> rows.keepMembers("user_id", set),
                "user_id",
                "downloadTime",
                "url");
    }
}
