package dev.sluice.scan.parquet;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.format.FileMetaData;

/** What the program that wrote a file can be relied on for. */
final class Writer {
    private static final Pattern CREATED_BY = Pattern.compile("(\\S+) version (\\d{1,4})\\.(\\d{1,4})\\b.*");
    private static final Pattern SPARK_3_OR_LATER = Pattern.compile("[3-9]\\..*");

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

    /**
     * Spark names its version in the footer, and adds a key whenever it writes the hybrid calendar. It has done so since
     * 3.0, and for INT96 since 3.1.
     */
    boolean wroteProlepticDates(boolean int96) {
        Map<String, String> keys = new HashMap<>();
        if (footer.isSetKey_value_metadata()) {
            footer.getKey_value_metadata().forEach(pair -> keys.put(pair.getKey(), String.valueOf(pair.getValue())));
        }
        String version = keys.getOrDefault("org.apache.spark.version", "");
        return SPARK_3_OR_LATER.matcher(version).matches()
                && !(int96 && version.startsWith("3.0"))
                && !keys.containsKey(int96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime");
    }
}
