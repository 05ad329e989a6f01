package dev.sluice.scan.orc;

import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Decodes the values of a column in a stripe from front to back. Null rows have none. */
interface ValueDecoder {
    /** Puts the next values, at most a batch, side by side from the offset on: as ids if there is a dictionary. */
    void read(int count, Vector out, int offset);

    void skip(long count);

    void seek(Positions positions);

    default @Nullable Dictionary dictionary() {
        return null;
    }
}
