package dev.sluice.bench.suite;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Searches and summaries over {@link LogTable}. */
public final class LogsSuite {
    private static final int ROWS_AT_SCALE_ONE = 5_000_000;
    private static final String TEN_COLUMNS =
            "SELECT logid, optype, downloadTime, url, user_id, status, latency, bytes, app_id, country FROM logs";
    private static final String DOWNLOADS = "optype = '11' AND substr(downloadTime, 1, 10) = '20200709'";

    private LogsSuite() {}

    public static Suite at(double scale) {
        LogTable table = new LogTable(Math.round(ROWS_AT_SCALE_ONE * scale));
        String users = IntStream.range(0, 1_000)
                .mapToObj(user -> Long.toString(LogTable.userId(user)))
                .collect(Collectors.joining(", "));
        List<Query> queries = List.of(
                new Query("day", TEN_COLUMNS + " WHERE pt_d = '20200709' AND " + DOWNLOADS),
                new Query("all-days", TEN_COLUMNS + " WHERE " + DOWNLOADS),
                new Query("one-id", "SELECT * FROM logs WHERE logid = '" + LogTable.logId(table.rowCount() / 3) + "'"),
                new Query("like", "SELECT count(*) FROM logs WHERE url LIKE '%checkout%'"),
                new Query(
                        "summary",
                        "SELECT optype, status, count(*), avg(latency), sum(bytes) FROM logs GROUP BY optype, status"),
                new Query("errors", "SELECT lower(url), count(*) FROM logs WHERE status >= 500 GROUP BY lower(url)"),
                new Query("users", "SELECT user_id, downloadTime, url FROM logs WHERE user_id IN (" + users + ")"));
        return new Suite(List.of(table), queries);
    }
}
