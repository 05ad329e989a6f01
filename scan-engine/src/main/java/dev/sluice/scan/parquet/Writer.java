package dev.sluice.scan.parquet;

import dev.sluice.scan.calendar.Calendar;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** What the program that wrote a file can be relied on for. */
final class Writer {
    private static final Pattern CREATED_BY = Pattern.compile("(\\S+) version (\\d{1,4})\\.(\\d{1,4})\\b.*");
    private static final String SPARK_VERSION = "org.apache.spark.version";

    /**
     * The first version, as major * 10,000 + minor, known to count nulls and order byte arrays rightly. Other writers
     * have got both wrong, and are believed only about the bounds of integers.
     */
    private static final Map<String, Integer> TRUSTED_SINCE =
            Map.of("parquet-mr", 1_0010, "parquet-cpp-arrow", 14_0000);

    private final FileMetaData footer;
    private final boolean trusted;

    Writer(FileMetaData footer) {
        this.footer = footer;
        Matcher name = CREATED_BY.matcher(footer.isSetCreated_by() ? footer.getCreated_by() : "");
        trusted = name.matches()
                && Integer.parseInt(name.group(2)) * 10_000 + Integer.parseInt(name.group(3))
                        >= TRUSTED_SINCE.getOrDefault(name.group(1), Integer.MAX_VALUE);
    }

    boolean isTrusted() {
        return trusted;
    }

    /** Without this declaration, the format leaves the meaning of min_value and max_value open. */
    boolean declaresTypeOrder(int leaf) {
        return leaf < footer.getColumn_ordersSize()
                && footer.getColumn_orders().get(leaf).isSetTYPE_ORDER();
    }

    boolean isSpark() {
        return valueOf(SPARK_VERSION) != null;
    }

    /**
     * Spark names its version in the footer. It wrote the hybrid calendar before 3.0, and for INT96 before 3.1, and has
     * since added a key whenever it does. Versions are compared as text, as Spark compares them.
     */
    Calendar calendar(boolean int96) {
        String version = valueOf(SPARK_VERSION);
        if (version == null) {
            return Calendar.UNKNOWN;
        }
        boolean hybrid = version.compareTo(int96 ? "3.1.0" : "3.0.0") < 0
                || valueOf(int96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime") != null;
        return hybrid ? Calendar.HYBRID : Calendar.PROLEPTIC;
    }

    /** The zone in which timestamps were given their numbers in the hybrid calendar. */
    String zoneOr(String unstated) {
        return Objects.requireNonNullElse(valueOf("org.apache.spark.timeZone"), unstated);
    }

    /** The zone of the clock whose readings Hive turned into INT96 instants. Writers such as Impala store them as they are. */
    String clockZoneOr(String unstated) {
        boolean converts = footer.isSetCreated_by() && footer.getCreated_by().startsWith("parquet-mr");
        return converts ? Objects.requireNonNullElse(valueOf("writer.time.zone"), unstated) : "UTC";
    }

    /** Of a repeated key, the last counts. */
    private @Nullable String valueOf(String key) {
        String value = null;
        for (int i = 0; i < footer.getKey_value_metadataSize(); i++) {
            KeyValue pair = footer.getKey_value_metadata().get(i);
            value = key.equals(pair.getKey()) ? pair.getValue() : value;
        }
        return value;
    }
}
