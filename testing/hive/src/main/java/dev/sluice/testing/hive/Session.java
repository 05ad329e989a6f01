package dev.sluice.testing.hive;

import java.io.Closeable;
import java.util.Map;

/** Runs statements on Hive, in this JVM or in another. */
public interface Session extends Closeable {
    /** The settings hold for this statement only. If it fails, so does this, with an IllegalStateException. */
    Statement run(String sql, Map<String, String> settings);
}
