package dev.sluice.scan.expression;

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

    StoredColumn(MemoryAccount memory, ColumnReader reader) {
        super(memory);
        this.reader = reader;
        vector = new Vector(memory);
    }

    @Override
    Vector compute(Selection rows) {
        if (!rows.isWithin(loaded)) {
            loaded = rows.root();
            reader.read(loaded, vector);
        }
        return vector;
    }
}
