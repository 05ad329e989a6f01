package dev.sluice.scan.format;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** Decodes a column of a unit from front to back. */
public interface ColumnReader {
    /**
     * Fills the selected positions, of which there is at least one. Each call is for later rows than the last; rows
     * in between are skipped as cheaply as the format allows.
     */
    void read(Selection selection, Vector out);
}
