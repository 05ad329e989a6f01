package dev.sluice.protocol;

/** Sizes that both ends of a connection hold each other to. */
public final class Limits {
    public static final int DEFAULT_PORT = 7420;

    /** The largest footer that an agent parses, and so the largest tail that a client sends. */
    public static final int MAX_FOOTER_BYTES = 16 << 20;

    public static final int MAX_REQUEST_BYTES = MAX_FOOTER_BYTES + (8 << 20);

    /** A batch is normally far smaller; only very long values bring it near this. */
    public static final int MAX_BATCH_BYTES = 32 << 20;

    public static final int MAX_RESPONSE_BYTES = MAX_BATCH_BYTES + 1024;

    public static final int MAX_BATCH_ROWS = 1 << 14;

    public static final int MAX_TOP_N = 10_000;

    public static final int MAX_JOIN_FILTERS = 16;
    /** A larger key set is stored at the agent, and requests name it by its digest. */
    public static final int MAX_INLINE_FILTER_BYTES = 16 << 10;

    public static final int MAX_FILTER_WORDS = 1 << 20;
    public static final int MAX_FILTER_BYTES = MAX_FILTER_WORDS * Long.BYTES + 1024;
    public static final int MAX_LISTED_KEYS = 8192;
    public static final int MAX_BLOOM_HASHES = 64;
    public static final int DIGEST_BYTES = 32;

    private Limits() {}
}
