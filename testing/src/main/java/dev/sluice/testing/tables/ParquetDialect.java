package dev.sluice.testing.tables;

/** How the shared tables are stored. Their rows are the same in both. */
public enum ParquetDialect {
    CURRENT,
    /** For Hive 3, which reads decimals only from bytes and timestamps only from INT96, and has no Zstandard. */
    LEGACY
}
