package dev.sluice.scan.format;

import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.protocol.Types;
import java.util.List;

/** The rule of {@code ReadOptions.widening}. */
public final class Widening {
    private static final List<TypeKind> INTEGERS =
            List.of(TypeKind.INT8, TypeKind.INT16, TypeKind.INT32, TypeKind.INT64);

    private Widening() {}

    /** Whether the engine reads a column of the stored type as the wanted one, with the same values. */
    public static boolean reads(Type stored, Type wanted, ReadOptions options) {
        return wanted.equals(stored) || (options.getWidening() && isWider(wanted, stored));
    }

    private static boolean isWider(Type wanted, Type stored) {
        return switch (stored.getKind()) {
            case INT8, INT16, INT32 -> INTEGERS.indexOf(wanted.getKind()) > INTEGERS.indexOf(stored.getKind());
            case FLOAT32 -> wanted.getKind() == TypeKind.FLOAT64;
            case DECIMAL -> Types.areComparable(wanted, stored) && wanted.getPrecision() > stored.getPrecision();
            default -> false;
        };
    }
}
