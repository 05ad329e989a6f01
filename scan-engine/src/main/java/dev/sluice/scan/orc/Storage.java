package dev.sluice.scan.orc;

import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.protocol.Types;
import dev.sluice.scan.failure.HandBackException;
import java.util.List;
import org.apache.orc.OrcProto;

/** How a column's stored values become those of the type asked for. Any other pairing is left to the engine. */
enum Storage {
    BOOLEAN,
    BYTE,
    INTEGER,
    DATE,
    FLOAT,
    DOUBLE,
    DECIMAL,
    /** STRING and VARCHAR. */
    STRING,
    CHAR,
    BINARY,
    /** A reading of the writer's clock. Which instant an engine makes of it depends on the engine's own zone. */
    CLOCK_TIME,
    INSTANT;

    private static final List<TypeKind> INTEGERS =
            List.of(TypeKind.INT8, TypeKind.INT16, TypeKind.INT32, TypeKind.INT64);

    /** Spark stores a timestamp without a zone as a BIGINT of microseconds that carries this attribute. */
    private static final OrcProto.StringPair LOCAL_MICROSECONDS = OrcProto.StringPair.newBuilder()
            .setKey("spark.sql.catalyst.type")
            .setValue("timestamp_ntz")
            .build();

    /** What Apache ORC takes a DECIMAL for that was written before they had a precision and a scale. */
    private static final Type UNBOUNDED_DECIMAL = Types.decimal(38, 10);

    static Storage of(OrcProto.Type stored, Type type, ReadOptions options) {
        boolean widening = options.getWidening();
        TypeKind kind = type.getKind();
        Storage storage = switch (stored.getKind()) {
            case BOOLEAN -> kind == TypeKind.BOOLEAN && stored.hasKind() ? BOOLEAN : null;
            case BYTE -> holds(kind, TypeKind.INT8, widening) ? BYTE : null;
            case SHORT -> holds(kind, TypeKind.INT16, widening) ? INTEGER : null;
            case INT -> holds(kind, TypeKind.INT32, widening) ? INTEGER : null;
            case LONG ->
                kind == TypeKind.INT64
                                || (kind == TypeKind.LOCAL_TIMESTAMP
                                        && stored.getAttributesList().contains(LOCAL_MICROSECONDS))
                        ? INTEGER
                        : null;
            case FLOAT -> kind == TypeKind.FLOAT32 || (widening && kind == TypeKind.FLOAT64) ? FLOAT : null;
            case DOUBLE -> kind == TypeKind.FLOAT64 ? DOUBLE : null;
            case DATE -> kind == TypeKind.DATE ? DATE : null;
            case DECIMAL -> holdsDecimal(type, stored, widening) ? DECIMAL : null;
            case STRING -> kind == TypeKind.STRING ? STRING : null;
            case VARCHAR -> kind == TypeKind.STRING && stored.getMaximumLength() > 0 ? STRING : null;
            case CHAR -> kind == TypeKind.STRING && stored.getMaximumLength() > 0 ? CHAR : null;
            case BINARY -> kind == TypeKind.BINARY ? BINARY : null;
            case TIMESTAMP -> kind == TypeKind.LOCAL_TIMESTAMP && !options.getRefuseClockReadings() ? CLOCK_TIME : null;
            case TIMESTAMP_INSTANT -> kind == TypeKind.TIMESTAMP ? INSTANT : null;
            default -> null;
        };
        if (storage == null) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "a column's stored type is not the one asked for");
        }
        return storage;
    }

    private static boolean holds(TypeKind wanted, TypeKind stored, boolean widening) {
        return wanted == stored || (widening && INTEGERS.indexOf(wanted) > INTEGERS.indexOf(stored));
    }

    private static boolean holdsDecimal(Type wanted, OrcProto.Type stored, boolean widening) {
        Type declared =
                stored.hasPrecision() ? Types.decimal(stored.getPrecision(), stored.getScale()) : UNBOUNDED_DECIMAL;
        return wanted.equals(declared)
                || (widening
                        && stored.hasPrecision()
                        && Types.areComparable(wanted, declared)
                        && wanted.getPrecision() > declared.getPrecision());
    }
}
