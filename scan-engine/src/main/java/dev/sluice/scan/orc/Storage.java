package dev.sluice.scan.orc;

import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.protocol.Types;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.Widening;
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

    /** Spark stores a timestamp without a zone as a BIGINT of microseconds that carries this attribute. */
    private static final OrcProto.StringPair LOCAL_MICROSECONDS = OrcProto.StringPair.newBuilder()
            .setKey("spark.sql.catalyst.type")
            .setValue("timestamp_ntz")
            .build();

    /** What Apache ORC takes a DECIMAL for that was written before they had a precision and a scale. */
    private static final Type UNBOUNDED_DECIMAL = Types.decimal(38, 10);

    static Storage of(OrcProto.Type stored, Type type, ReadOptions options) {
        TypeKind kind = type.getKind();
        Storage storage = switch (stored.getKind()) {
            case BOOLEAN -> kind == TypeKind.BOOLEAN && stored.hasKind() ? BOOLEAN : null;
            case BYTE -> Widening.reads(Types.INT8, type, options) ? BYTE : null;
            case SHORT -> Widening.reads(Types.INT16, type, options) ? INTEGER : null;
            case INT -> Widening.reads(Types.INT32, type, options) ? INTEGER : null;
            case LONG ->
                kind == TypeKind.INT64
                                || (kind == TypeKind.LOCAL_TIMESTAMP
                                        && stored.getAttributesList().contains(LOCAL_MICROSECONDS))
                        ? INTEGER
                        : null;
            case FLOAT -> Widening.reads(Types.FLOAT32, type, options) ? FLOAT : null;
            case DOUBLE -> kind == TypeKind.FLOAT64 ? DOUBLE : null;
            case DATE -> kind == TypeKind.DATE ? DATE : null;
            case DECIMAL -> readsDecimal(stored, type, options) ? DECIMAL : null;
            case STRING -> kind == TypeKind.STRING ? STRING : null;
            case VARCHAR -> kind == TypeKind.STRING && stored.getMaximumLength() > 0 ? STRING : null;
            case CHAR -> kind == TypeKind.STRING && stored.getMaximumLength() > 0 ? CHAR : null;
            case BINARY -> kind == TypeKind.BINARY ? BINARY : null;
            case TIMESTAMP ->
                (kind == TypeKind.LOCAL_TIMESTAMP && !options.getBasicTypesOnly())
                                || (kind == TypeKind.TIMESTAMP
                                        && (options.hasReaderZone() || options.hasPlainReading()))
                        ? CLOCK_TIME
                        : null;
            case TIMESTAMP_INSTANT -> kind == TypeKind.TIMESTAMP ? INSTANT : null;
            default -> null;
        };
        if (storage == null) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "a column's stored type is not the one asked for");
        }
        return storage;
    }

    private static boolean readsDecimal(OrcProto.Type stored, Type wanted, ReadOptions options) {
        return stored.hasPrecision()
                ? Widening.reads(Types.decimal(stored.getPrecision(), stored.getScale()), wanted, options)
                : wanted.equals(UNBOUNDED_DECIMAL);
    }
}
