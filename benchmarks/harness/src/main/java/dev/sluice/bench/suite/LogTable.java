package dev.sluice.bench.suite;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A seeded download log of 30 columns in two daily partitions. Each row depends only on its number. */
public record LogTable(long rowCount, int rowsPerFile) implements GeneratedTable {
    private static final int DISTINCT_VALUES = 1_000_000;
    private static final int ROWS_PER_FILE = 700_000;
    private static final List<String> PARTITIONS = List.of("20200709", "20200710");
    private static final List<String> DAYS = IntStream.range(0, 40)
            .mapToObj(back -> LocalDate.of(2020, 7, 10).minusDays(back).format(DateTimeFormatter.BASIC_ISO_DATE))
            .toList();
    private static final List<String> SECTIONS =
            List.of("apps", "games", "search", "themes", "account", "checkout", "reviews", "updates");
    private static final List<String> COUNTRIES =
            List.of("CN", "IN", "US", "BR", "DE", "FR", "JP", "MX", "NG", "TR", "ES", "IT");
    private static final List<String> NETWORKS = List.of("wifi", "4g", "5g", "3g", "ethernet");
    private static final List<String> LANGUAGES = List.of("zh", "en", "hi", "pt", "de", "fr", "ja", "es");
    private static final int[] UNUSUAL_STATUSES = {206, 304, 302, 404, 403, 500, 503, 504};

    /** Operation type {@code 10 + k} has a weight of {@code 1 / (k + 1)}; these are the running totals. */
    private static final double[] OPERATION_WEIGHTS = IntStream.rangeClosed(1, 40)
            .mapToDouble(last ->
                    IntStream.rangeClosed(1, last).mapToDouble(k -> 1.0 / k).sum())
            .toArray();

    public LogTable(long rowCount) {
        this(rowCount, ROWS_PER_FILE);
    }

    @Override
    public String name() {
        return "logs";
    }

    @Override
    public String identity() {
        String files = rowsPerFile == ROWS_PER_FILE ? "" : "-in-" + PARTITIONS.size() * filesPerFolder();
        return "logs-" + rowCount + files + "/logs";
    }

    @Override
    public List<String> columns() {
        return List.of(
                "logid string",
                "optype string",
                "downloadTime string",
                "url string",
                "user_id bigint",
                "status int",
                "latency double",
                "bytes bigint",
                "app_id int",
                "country string",
                "app_version string",
                "channel string",
                "device_model string",
                "os_version string",
                "network string",
                "language string",
                "city_id int",
                "carrier_id int",
                "server string",
                "client_ip bigint",
                "session_id bigint",
                "referrer string",
                "retries int",
                "error_code int",
                "screen_width int",
                "battery int",
                "score double",
                "installed date",
                "experiment string");
    }

    @Override
    public List<String> partitionColumns() {
        return List.of("pt_d string");
    }

    @Override
    public List<String> folders() {
        return PARTITIONS.stream().map(day -> "pt_d=" + day).toList();
    }

    /** An even number, so that two cores finish together. */
    @Override
    public int filesPerFolder() {
        return 2 * (int) Math.ceil((double) rowCount / PARTITIONS.size() / rowsPerFile / 2);
    }

    @Override
    public long estimatedRows() {
        return rowCount;
    }

    @Override
    public Iterator<List<@Nullable Object>> rows(int folder, int file) {
        long files = (long) PARTITIONS.size() * filesPerFolder();
        long position = (long) folder * filesPerFolder() + file;
        return LongStream.range(rowCount * position / files, rowCount * (position + 1) / files)
                .mapToObj(LogTable::row)
                .iterator();
    }

    public static String logId(long rowNumber) {
        return HexFormat.of().toHexDigits(scramble(rowNumber)) + HexFormat.of().toHexDigits(scramble(~rowNumber));
    }

    /** The id of one of the million users. */
    public static long userId(int user) {
        return scramble(user) >>> 20;
    }

    private static List<@Nullable Object> row(long rowNumber) {
        SplittableRandom random = new SplittableRandom(scramble(rowNumber));
        return Arrays.asList(
                logId(rowNumber),
                operation(random),
                downloadTime(random),
                url(skewed(random, DISTINCT_VALUES)),
                userId(random.nextInt(DISTINCT_VALUES)),
                random.nextInt(100) < 90 ? 200 : UNUSUAL_STATUSES[skewed(random, UNUSUAL_STATUSES.length)],
                random.nextInt(10) < 3 ? null : 80 * random.nextExponential(),
                random.nextInt(10) < 3 ? null : (long) (4_000_000 * random.nextExponential()),
                skewed(random, 50_000),
                pick(random, COUNTRIES),
                (1 + skewed(random, 12)) + "." + random.nextInt(10),
                "channel-" + skewed(random, 60),
                "model-" + skewed(random, 800),
                "os-" + (14 - skewed(random, 8)),
                pick(random, NETWORKS),
                pick(random, LANGUAGES),
                skewed(random, 3_000),
                skewed(random, 200),
                "edge-" + random.nextInt(120),
                random.nextLong(1L << 32),
                random.nextLong(1L << 40),
                random.nextBoolean() ? null : pick(random, SECTIONS),
                skewed(random, 4),
                random.nextInt(20) == 0 ? 1_000 + skewed(random, 50) : null,
                720 + 120 * skewed(random, 7),
                random.nextInt(101),
                random.nextInt(51) / 10.0,
                LocalDate.of(2020, 5, 31).minusDays(skewed(random, 1_500)),
                random.nextInt(4) == 0 ? "trial-" + random.nextInt(16) : null);
    }

    private static String operation(SplittableRandom random) {
        double weight = random.nextDouble(OPERATION_WEIGHTS[OPERATION_WEIGHTS.length - 1]);
        int position = Arrays.binarySearch(OPERATION_WEIGHTS, weight);
        return Integer.toString(10 + (position < 0 ? ~position : position));
    }

    /**
     * {@code yyyyMMddHHmmss}, but only the day in a third of the rows. Those are the rows whose first ten characters
     * can equal an eight-digit day.
     */
    private static String downloadTime(SplittableRandom random) {
        String day = DAYS.get(random.nextInt(DAYS.size()));
        if (random.nextInt(3) == 0) {
            return day;
        }
        int time = random.nextInt(24) * 10_000 + random.nextInt(60) * 100 + random.nextInt(60);
        return day + Integer.toString(1_000_000 + time).substring(1);
    }

    private static String url(int page) {
        return "https://downloads.example.com/" + SECTIONS.get(page % SECTIONS.size()) + "/item/"
                + HexFormat.of().toHexDigits(scramble(page)) + "?from=list&page=" + page;
    }

    private static String pick(SplittableRandom random, List<String> values) {
        return values.get(skewed(random, values.size()));
    }

    /** Below the bound, with half of the draws in its first eighth. */
    private static int skewed(SplittableRandom random, int bound) {
        double uniform = random.nextDouble();
        return (int) (bound * uniform * uniform * uniform);
    }

    /** Gives different inputs different, random-looking outputs. */
    private static long scramble(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
