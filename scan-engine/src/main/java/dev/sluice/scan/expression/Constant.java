package dev.sluice.scan.expression;

import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;

/** A literal. It is encoded with a single entry, which makes it a free group key, and has a flat form ready too. */
final class Constant extends Evaluator {
    private static final int[] FIRST_ENTRY = new int[Selection.BATCH_ROWS];

    private final Vector flat;
    private final Vector encoded;

    Constant(MemoryAccount memory, Value value) {
        super(memory);
        flat = new Vector(memory);
        Arrays.fill(flat.values, store(value, flat));
        flat.hasNulls = Values.isNull(value);
        Arrays.fill(flat.nulls, flat.hasNulls);

        Dictionary dictionary = new Dictionary(memory, 1);
        dictionary.set(0, flat, 0, value.hasText());
        flat.magnitude = dictionary.entries().magnitude;
        encoded = new Vector(memory, 0);
        encoded.encode(dictionary, FIRST_ENTRY, false);
    }

    /** The value as a vector holds it. Text is copied into that vector. */
    static long store(Value value, Vector vector) {
        return switch (value.getContentCase()) {
            case INTEGER -> value.getInteger();
            case FLOATING -> Double.doubleToRawLongBits(value.getFloating());
            case TEXT ->
                vector.appendText(
                        value.getText().toByteArray(),
                        Text.span(0, value.getText().size()));
            case CONTENT_NOT_SET -> 0;
        };
    }

    @Override
    Vector compute(Selection rows) {
        return encoded;
    }

    @Override
    public Vector flat(Selection rows) {
        return flat;
    }
}
