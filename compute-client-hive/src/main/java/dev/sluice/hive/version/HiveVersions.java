package dev.sluice.hive.version;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToString;
import org.apache.hive.common.util.HiveVersionInfo;

/** What differs among the versions of Hive that one jar serves. Their constants for settings have other names too. */
public final class HiveVersions {
    /** It has no top-N key operator, and its hash tables cannot list their keys. */
    public static final boolean IS_HIVE_3 = HiveVersionInfo.getVersion().startsWith("3.");

    private HiveVersions() {}

    public static String queryId(Configuration settings) {
        return settings.get("hive.query.id", "");
    }

    public static boolean usesFileStatistics(Configuration settings) {
        return settings.getBoolean("hive.optimize.index.filter", !IS_HIVE_3);
    }

    /** The name of the class that implements it. */
    public static String castToString() {
        return IS_HIVE_3 ? "org.apache.hadoop.hive.ql.udf.UDFToString" : GenericUDFToString.class.getName();
    }
}
