package dev.sluice.scan.expression;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ColumnReader;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a column when an expression first needs it, for the rows that have survived until then. Readers only move
 * forward, so it reads for all of those even if one branch of an OR asks for fewer.
 */
final class StoredColumn extends Evaluator {
    private final ColumnReader reader;
    private final Vector vector;
    private @Nullable Selection loaded;
    /** A join filter outlives a failed read, after which the reader's place is unknown. */
    private @Nullable HandBackException failure;

    StoredColumn(MemoryAccount memory, ColumnReader reader) {
        super(memory);
        this.reader = reader;
        vector = new Vector(memory);
    }

    @Override
    Vector compute(Selection rows) {
        if (failure != null) {
            throw failure;
        }
        if (!rows.isWithin(loaded)) {
            loaded = rows.root();
            try {
                reader.read(loaded, vector);
            } catch (HandBackException e) {
                failure = e;
                throw e;
            }
        }
        return vector;
    }
}
