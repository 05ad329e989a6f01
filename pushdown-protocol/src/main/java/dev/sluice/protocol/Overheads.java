package dev.sluice.protocol;

/** About what a scan sends beside its values. For a very selective scan that is most of its output. */
public final class Overheads {
    public static final int COMMIT_BYTES = 28;

    /** The frame that precedes packed numbers. Each column has one, and more for null flags or dictionary ids. */
    public static final int FRAME_BYTES = 18;

    public static final int COLUMN_BYTES = 2 + FRAME_BYTES;
    public static final int BATCH_BYTES = 8;

    private Overheads() {}

    /** The headers of one batch. */
    public static int batchBytes(Fragment fragment) {
        return BATCH_BYTES + COLUMN_BYTES * Fragments.outputTypes(fragment).size();
    }

    /** The batches for a unit that is expected to give this many rows. Less than one row is a chance of one. */
    public static double batches(double rows) {
        return rows < 1 ? rows : Math.ceil(rows / Limits.MAX_BATCH_ROWS);
    }
}
