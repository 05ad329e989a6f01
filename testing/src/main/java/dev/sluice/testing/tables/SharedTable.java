package dev.sluice.testing.tables;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Parquet table that the shared cases query. Types are spelled as Hive and Spark spell them.
 *
 * @param columns the columns in the files, each as its name, a space and its type
 * @param partitionColumns the columns in the folders' names, in the same form
 */
public record SharedTable(String name, List<String> columns, List<String> partitionColumns) {
    private static final List<String> ITEM_COLUMNS = List.of(
            "id bigint",
            "flag boolean",
            "tiny tinyint",
            "small smallint",
            "quantity int",
            "big bigint",
            "discount decimal(4,2)",
            "amount decimal(15,2)",
            "wide decimal(25,4)",
            "ratio double",
            "shipped date",
            "category string",
            "note string",
            "code string",
            "vacant int",
            "single float",
            "created timestamp",
            "payload binary",
            "tags array<int>");

    /** Snappy, v1 pages, dictionaries where they pay; many row groups over several blocks of one replica each. */
    public static final SharedTable ITEMS = plain("items", ITEM_COLUMNS);

    /** Uncompressed, without dictionaries; two replicas. */
    public static final SharedTable ITEMS_PLAIN = plain("items_plain", ITEM_COLUMNS);

    /** Zstandard, v2 pages. Columns of mostly distinct integers or strings get the delta encodings. */
    public static final SharedTable ITEMS_V2 = plain("items_v2", ITEM_COLUMNS);

    /** Gzip; three replicas. */
    public static final SharedTable ITEMS_GZIP = plain("items_gzip", ITEM_COLUMNS);

    /** The ends of every type's range, NaN, signed zeros and multi-byte text. */
    public static final SharedTable EXTREMES = plain(
            "extremes",
            List.of(
                    "id int",
                    "tiny tinyint",
                    "small smallint",
                    "whole int",
                    "big bigint",
                    "ratio double",
                    "money decimal(18,2)",
                    "huge decimal(38,0)",
                    "shipped date",
                    "word string"));

    /** Strings that are not UTF-8. */
    public static final SharedTable BROKEN_TEXT = plain("broken_text", List.of("id int", "word string"));

    /** One row group of recent dates, and one that has dates before 1582. The footer names no calendar. */
    public static final SharedTable EARLY_DATES = plain("early_dates", List.of("id int", "shipped date"));

    /** Its files differ: one lacks {@code label}, one has other letter case and column order, one has no rows. */
    public static final SharedTable EVOLVED = plain("evolved", List.of("id int", "score int", "label string"));

    /** Partitioned, with a null partition on each level. */
    public static final SharedTable EVENTS = new SharedTable(
            "events",
            List.of("id bigint", "optype string", "download_time string", "bytes bigint"),
            List.of("pt_d string", "region int"));

    /** One row for each {@code pt_d} of {@link #EVENTS}, to join with. */
    public static final SharedTable CALENDAR = plain("calendar", List.of("pt_d string", "weekday string"));

    /** Bounded text, stored without padding, and structs with a NULL on each level. */
    public static final SharedTable PEOPLE = plain(
            "people",
            List.of(
                    "id int",
                    "initials char(4)",
                    "nickname varchar(8)",
                    "home struct<city:string,flat:struct<storey:int,rent:double>>"));

    /** ASCII text with wildcards, separators and a line break, and numbers as text, plain up to {@code id} 4. */
    public static final SharedTable PHRASES = plain("phrases", List.of("id int", "phrase string", "numeral string"));

    public static final List<SharedTable> ALL = List.of(
            ITEMS,
            ITEMS_PLAIN,
            ITEMS_V2,
            ITEMS_GZIP,
            EXTREMES,
            BROKEN_TEXT,
            EARLY_DATES,
            EVOLVED,
            EVENTS,
            CALENDAR,
            PEOPLE,
            PHRASES);

    private static SharedTable plain(String name, List<String> columns) {
        return new SharedTable(name, columns, List.of());
    }

    /** The table's folder in HDFS. */
    public String path() {
        return "/tables/" + name;
    }

    /** All columns, the partition columns last, as they stand between the brackets of CREATE TABLE. */
    public String schema() {
        return Stream.concat(columns.stream(), partitionColumns.stream()).collect(Collectors.joining(", "));
    }

    public List<String> partitionColumnNames() {
        return partitionColumns.stream().map(SharedTable::nameOf).toList();
    }

    static String nameOf(String column) {
        return column.substring(0, column.indexOf(' '));
    }

    static String typeOf(String column) {
        return column.substring(column.indexOf(' ') + 1);
    }
}
