package dev.sluice.scan.parquet;

import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The values of one page, nulls not counted, addressed by index. Indexes must not go back. */
interface ValueDecoder {
    /** Puts consecutive values at consecutive positions. */
    void read(int first, int count, Vector out, int offset);

    /** For each {@code i} below the count, which is not 0, puts value number {@code indexes[i]} at {@code targets[i]}. */
    void pick(int[] indexes, int[] targets, int count, Vector out);

    /** If not null, this decoder fills the vector's ids and leaves its values alone. */
    default @Nullable Dictionary dictionary() {
        return null;
    }
}
