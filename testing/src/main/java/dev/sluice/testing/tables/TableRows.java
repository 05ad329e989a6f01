package dev.sluice.testing.tables;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The contents of the shared tables, the same on every run. Values are in the order of the table's columns. */
final class TableRows {
    static final int ITEMS_PER_ROW_GROUP = 1_000;

    private static final List<String> CATEGORIES =
            List.of("air", "rail", "ship", "truck", "", "mail ", "Straße", "日本語", "😀 post");

    private TableRows() {}

    static List<List<@Nullable Object>> items(int count) {
        Random random = new Random(count);
        return range(0, count, id -> item(id, random));
    }

    private static List<@Nullable Object> item(int id, Random random) {
        // Few values early in a row group and distinct ones later: the chunk outgrows its dictionary part-way.
        String code = id % ITEMS_PER_ROW_GROUP < 500 ? "code-" + id % 7 : "code-of-item-number-" + id;
        List<@Nullable Object> row = row(
                id,
                random.nextBoolean(),
                random.nextInt(21) - 10,
                (random.nextInt(41) - 20) * 700,
                1 + random.nextInt(50),
                random.nextLong() >> 24,
                BigDecimal.valueOf(random.nextInt(11), 2),
                BigDecimal.valueOf(random.nextInt(10_000_000) - 500_000, 2),
                BigDecimal.valueOf((random.nextInt(60) - 30) * 1_234_567_891L, 4),
                random.nextDouble() * 100,
                LocalDate.of(1969, 12, 1).plusDays(random.nextInt(90)),
                CATEGORIES.get(random.nextInt(CATEGORIES.size())),
                "note " + Integer.toHexString(random.nextInt()) + (id % 5 == 0 ? " größer" : ""),
                code,
                null,
                random.nextInt(8) / 4f,
                Instant.ofEpochSecond(1_594_252_800L + id % 100 * 3_600L),
                new byte[] {(byte) id},
                new int[] {id % 3, id % 5});
        for (int column = 1; column < row.size(); column++) {
            // Scattered nulls, and a run long enough to fill whole pages.
            if (random.nextInt(12) == 0 || id / 450 == column) {
                row.set(column, null);
            }
        }
        return row;
    }

    static List<List<@Nullable Object>> extremes() {
        BigDecimal money = new BigDecimal("9999999999999999.99");
        BigDecimal huge = new BigDecimal("9".repeat(38));
        double otherNan = Double.longBitsToDouble(0xfff8_0000_0000_0001L);
        List<List<@Nullable Object>> columns = List.of(
                row(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
                row(127, -128, 0, 1, -1, null, 5, 5, 7, 9),
                row(32_767, -32_768, 0, 1, -1, null, 5, 5, 7, 9),
                row(Integer.MAX_VALUE, Integer.MIN_VALUE, 0, 1, -1, null, 5, 5, 7, 9),
                row(Long.MAX_VALUE, Long.MIN_VALUE, 0, 1, -1, null, 5, 5, 7, Long.MAX_VALUE),
                row(Double.MAX_VALUE, -1 / 0.0, 0.0, -0.0, Double.NaN, null, 1 / 0.0, otherNan, 4.0, Double.MIN_VALUE),
                row(money, money.negate(), cents(0), cents(1), cents(-250), null, cents(150), money, cents(5), money),
                row(huge, huge.negate(), whole(0), whole(1), whole(-1), null, whole(5), whole(5), whole(7), whole(9)),
                row(date("9999-12-31"), date("1582-10-15"), date("1970-01-01"), date("1969-12-31"), date("2000-02-29")),
                row("planet", "", "é", "b", "😀ab", null, "Ａ", "q ", "q", "k".repeat(5_000)));
        return range(0, 10, index -> {
            List<@Nullable Object> row = new ArrayList<>();
            columns.forEach(column -> row.add(index < column.size() ? column.get(index) : null));
            return row;
        });
    }

    static List<List<@Nullable Object>> brokenText() {
        List<String> words = List.of("fe", "ff", "78f0", "797a", "c3", "80616263", "fe", "616263");
        return range(0, words.size(), id -> row(id, HexFormat.of().parseHex(words.get(id))));
    }

    static List<List<@Nullable Object>> people() {
        List<@Nullable Object> initials = row("m", "m\t", "mb", "abcd", "é", "", null);
        List<@Nullable Object> nicknames = row("q", "q ", "m", "mb", null);
        return range(0, 210, id -> {
            List<@Nullable Object> flat = id % 4 == 0 ? null : row(id % 9 == 0 ? null : id % 6, id * 2.5);
            List<@Nullable Object> home = id % 11 == 0 ? null : row(id % 13 == 0 ? null : "city-" + id % 3, flat);
            return row(id, initials.get(id % initials.size()), nicknames.get(id % nicknames.size()), home);
        });
    }

    static List<List<@Nullable Object>> phrases() {
        List<@Nullable Object> phrases =
                row("x_y", "xzy", "c:\\tmp", "a\nb", "ab", "ac", "  Padded\t ", "a,b,,c", "50%|off", "", null);
        List<@Nullable Object> numerals =
                row("12", "-7", "007", null, "0", "n/a", "42.9", " 12 ", "42\0", "5d", "2147483648");
        return range(0, phrases.size(), id -> row(id, phrases.get(id), numerals.get(id)));
    }

    static List<List<@Nullable Object>> earlyDates() {
        List<String> dates =
                List.of("2020-07-09", "1900-01-01", "1582-10-15", "1001-01-01", "1582-10-04", "2020-07-10");
        return range(0, dates.size(), id -> row(id, date(dates.get(id))));
    }

    static List<List<@Nullable Object>> events(int firstId, int count) {
        Random random = new Random(firstId);
        return range(firstId, firstId + count, id -> {
            String time = "202007%02d  %02d:00:00".formatted(7 + random.nextInt(4), random.nextInt(24));
            Integer bytes = random.nextInt(10) < 3 ? null : random.nextInt(100_000);
            return row(id, Integer.toString(9 + random.nextInt(5)), time, bytes);
        });
    }

    static List<List<@Nullable Object>> range(int from, int to, IntFunction<List<@Nullable Object>> row) {
        return IntStream.range(from, to).mapToObj(row).toList();
    }

    static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private static BigDecimal cents(long cents) {
        return BigDecimal.valueOf(cents, 2);
    }

    private static BigDecimal whole(long value) {
        return BigDecimal.valueOf(value);
    }

    private static LocalDate date(String text) {
        return LocalDate.parse(text);
    }
}
