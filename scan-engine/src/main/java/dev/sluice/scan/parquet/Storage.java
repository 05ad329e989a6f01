package dev.sluice.scan.parquet;

import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.protocol.Types;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.Widening;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** How a column's stored values become those of the type asked for. Any other pairing is left to the engine. */
enum Storage {
    BOOLEAN,
    /** INT32 or INT64, as it is. */
    INTEGER,
    /** An unsigned INT32 or INT64, as the next wider type. */
    UNSIGNED,
    FLOAT,
    DOUBLE,
    BYTES,
    DECIMAL_BYTES,
    MILLISECONDS,
    INT96,
    /** For an engine that keeps nanoseconds, so that a value which has any is handed back. */
    EXACT_INT96,
    /** Spark's writer lets the latest timestamps overflow, and the same overflow on reading restores them. */
    WRAPPING_INT96;

    private static final Type UNSIGNED_64 = Types.decimal(20, 0);

    static Storage of(SchemaElement element, Type type, Writer writer, ReadOptions options) {
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        boolean bare = !element.isSetLogicalType() && !element.isSetConverted_type();
        boolean signed = bare || isSigned(element, logical);
        boolean decimal = isDecimal(element, logical, type, options);
        TypeKind kind = type.getKind();
        Storage storage = switch (element.getType()) {
            case BOOLEAN -> bare && kind == TypeKind.BOOLEAN ? BOOLEAN : null;
            case INT32 -> {
                int unsignedBits = unsignedBits(element, logical);
                boolean integer = signed
                        ? kind == TypeKind.INT8 || kind == TypeKind.INT16 || Widening.reads(Types.INT32, type, options)
                        : (unsignedBits == 8 && kind == TypeKind.INT16)
                                || (unsignedBits == 16 && kind == TypeKind.INT32);
                boolean date = kind == TypeKind.DATE
                        && (logical.isSetDATE() || element.getConverted_type() == ConvertedType.DATE);
                yield integer || date || decimal
                        ? INTEGER
                        : unsignedBits == 32 && kind == TypeKind.INT64 ? UNSIGNED : null;
            }
            case INT64 -> {
                if (unsignedBits(element, logical) == 64 && type.equals(UNSIGNED_64)) {
                    yield UNSIGNED;
                }
                yield (signed && kind == TypeKind.INT64) || decimal
                        ? INTEGER
                        : timestamp(element, logical, kind, options);
            }
            case INT96 -> {
                Storage instant = kind == TypeKind.TIMESTAMP ? (writer.isSpark() ? WRAPPING_INT96 : INT96) : null;
                yield !bare ? null : takesInstants(kind, options) ? EXACT_INT96 : instant;
            }
            case FLOAT -> bare && Widening.reads(Types.FLOAT32, type, options) ? FLOAT : null;
            case DOUBLE -> bare && kind == TypeKind.FLOAT64 ? DOUBLE : null;
            case BYTE_ARRAY ->
                Types.isText(type) && (bare || isText(element, logical)) ? BYTES : decimal ? DECIMAL_BYTES : null;
            case FIXED_LEN_BYTE_ARRAY -> {
                Storage fixed = bare && kind == TypeKind.BINARY ? BYTES : decimal ? DECIMAL_BYTES : null;
                yield element.getType_length() > 0 ? fixed : null;
            }
        };
        if (storage == null || (storage == UNSIGNED && options.hasPlainReading())) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "a column is stored as another type");
        }
        return storage;
    }

    /** Whether the column holds instants, which are wanted as the readings of a clock. */
    static boolean needsClock(SchemaElement element, Type type) {
        boolean isReading = element.isSetLogicalType()
                && element.getLogicalType().isSetTIMESTAMP()
                && !element.getLogicalType().getTIMESTAMP().isIsAdjustedToUTC();
        return type.getKind() == TypeKind.LOCAL_TIMESTAMP && !isReading;
    }

    private static boolean takesInstants(TypeKind kind, ReadOptions options) {
        return kind == TypeKind.LOCAL_TIMESTAMP && options.getInstantsAsReadings();
    }

    private static @Nullable Storage timestamp(
            SchemaElement element, LogicalType logical, TypeKind kind, ReadOptions options) {
        // A plain reader knows only the older annotation.
        if (logical.isSetTIMESTAMP() && !options.hasPlainReading()) {
            TypeKind stored =
                    logical.getTIMESTAMP().isIsAdjustedToUTC() ? TypeKind.TIMESTAMP : TypeKind.LOCAL_TIMESTAMP;
            if (kind != stored && !takesInstants(kind, options)) {
                return null;
            }
            return logical.getTIMESTAMP().getUnit().isSetMICROS()
                    ? INTEGER
                    : logical.getTIMESTAMP().getUnit().isSetMILLIS() ? MILLISECONDS : null;
        }
        ConvertedType converted = kind == TypeKind.TIMESTAMP ? element.getConverted_type() : null;
        return converted == ConvertedType.TIMESTAMP_MICROS
                ? INTEGER
                : converted == ConvertedType.TIMESTAMP_MILLIS ? MILLISECONDS : null;
    }

    private static boolean isSigned(SchemaElement element, LogicalType logical) {
        ConvertedType converted = element.getConverted_type();
        return logical.isSetINTEGER()
                ? logical.getINTEGER().isIsSigned()
                : converted != null && converted.name().startsWith("INT_");
    }

    /** 0 unless the column is an unsigned integer. */
    private static int unsignedBits(SchemaElement element, LogicalType logical) {
        if (logical.isSetINTEGER()) {
            return logical.getINTEGER().isIsSigned() ? 0 : logical.getINTEGER().getBitWidth();
        }
        String converted = String.valueOf(element.getConverted_type());
        return converted.startsWith("UINT_") ? Integer.parseInt(converted.substring("UINT_".length())) : 0;
    }

    private static boolean isText(SchemaElement element, LogicalType logical) {
        ConvertedType converted = element.getConverted_type();
        return logical.isSetSTRING()
                || converted == ConvertedType.UTF8
                || converted == ConvertedType.ENUM
                || converted == ConvertedType.JSON;
    }

    private static boolean isDecimal(SchemaElement element, LogicalType logical, Type type, ReadOptions options) {
        if (!logical.isSetDECIMAL() && element.getConverted_type() != ConvertedType.DECIMAL) {
            return false;
        }
        int precision = logical.isSetDECIMAL() ? logical.getDECIMAL().getPrecision() : element.getPrecision();
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
        return Widening.reads(Types.decimal(precision, scale), type, options);
    }
}
