package dev.sluice.protocol.batch;

/**
 * The constants of the batch encoding. Numbers are little-endian.
 *
 * <pre>
 * batch      = rows:int32 columns:int32 column*
 * column     = (NO_NULLS | HAS_NULLS flags:packed[rows]) values[rows that are not null]
 * values[n]  = NUMBERS packed[n]
 *            | WIDE_NUMBERS low:packed[n] high:packed[n]
 *            | TEXT lengths:packed[n] bytes
 *            | COMPRESSED_TEXT lengths:packed[n] size:int32 lz4-block
 *            | DICTIONARY entries:int32 values[entries] ids:packed[n]
 * packed[n]  = FRAME frame[n] | DELTAS first:int64 frame[n - 1]
 * frame[n]   = width:int8 base:int64 step:int64 bits, padded to whole 8-byte words
 * </pre>
 *
 * A frame's value is {@code base + step * bits}, wrapping at 64 bits. Nested values will be further kinds of {@code
 * values}.
 */
final class Layout {
    static final byte NO_NULLS = 0;
    static final byte HAS_NULLS = 1;

    static final byte NUMBERS = 0;
    static final byte WIDE_NUMBERS = 1;
    static final byte TEXT = 2;
    static final byte COMPRESSED_TEXT = 3;
    static final byte DICTIONARY = 4;

    static final byte FRAME = 0;
    static final byte DELTAS = 1;

    private Layout() {}
}
