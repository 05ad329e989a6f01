package dev.sluice.scan.parquet;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.protocol.Types;
import dev.sluice.scan.failure.HandBackException;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** How a column's stored values become those of the type asked for. Any other pairing is left to the engine. */
enum Storage {
    BOOLEAN,
    /** INT32 or INT64, as it is. */
    INTEGER,
    FLOAT,
    DOUBLE,
    BYTES,
    DECIMAL_BYTES,
    MILLISECONDS,
    INT96;

    static Storage of(SchemaElement element, Type type, boolean widening) {
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        boolean bare = !element.isSetLogicalType() && !element.isSetConverted_type();
        TypeKind kind = type.getKind();
        Storage storage = switch (element.getType()) {
            case BOOLEAN -> bare && kind == TypeKind.BOOLEAN ? BOOLEAN : null;
            case INT32 -> {
                boolean integer = Types.isInteger(type)
                        && (widening || kind != TypeKind.INT64)
                        && (bare || isSigned(element, logical));
                boolean date = kind == TypeKind.DATE
                        && (logical.isSetDATE() || element.getConverted_type() == ConvertedType.DATE);
                yield integer || date || isDecimal(element, logical, type, widening) ? INTEGER : null;
            }
            case INT64 ->
                (kind == TypeKind.INT64 && (bare || isSigned(element, logical)))
                                || isDecimal(element, logical, type, widening)
                        ? INTEGER
                        : timestamp(element, logical, kind);
            case INT96 -> bare && kind == TypeKind.TIMESTAMP ? INT96 : null;
            case FLOAT -> bare && (kind == TypeKind.FLOAT32 || (widening && kind == TypeKind.FLOAT64)) ? FLOAT : null;
            case DOUBLE -> bare && kind == TypeKind.FLOAT64 ? DOUBLE : null;
            case BYTE_ARRAY ->
                Types.isText(type) && (bare || isText(element, logical))
                        ? BYTES
                        : isDecimal(element, logical, type, widening) ? DECIMAL_BYTES : null;
            case FIXED_LEN_BYTE_ARRAY -> {
                Storage fixed = bare && kind == TypeKind.BINARY
                        ? BYTES
                        : isDecimal(element, logical, type, widening) ? DECIMAL_BYTES : null;
                yield element.getType_length() > 0 ? fixed : null;
            }
        };
        if (storage == null) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "a column is stored as another type");
        }
        return storage;
    }

    private static @Nullable Storage timestamp(SchemaElement element, LogicalType logical, TypeKind kind) {
        if (logical.isSetTIMESTAMP()) {
            TypeKind stored =
                    logical.getTIMESTAMP().isIsAdjustedToUTC() ? TypeKind.TIMESTAMP : TypeKind.LOCAL_TIMESTAMP;
            if (kind != stored) {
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

    private static boolean isText(SchemaElement element, LogicalType logical) {
        ConvertedType converted = element.getConverted_type();
        return logical.isSetSTRING()
                || converted == ConvertedType.UTF8
                || converted == ConvertedType.ENUM
                || converted == ConvertedType.JSON;
    }

    private static boolean isDecimal(SchemaElement element, LogicalType logical, Type type, boolean widening) {
        if (!Types.isDecimal(type)
                || (!logical.isSetDECIMAL() && element.getConverted_type() != ConvertedType.DECIMAL)) {
            return false;
        }
        int precision = logical.isSetDECIMAL() ? logical.getDECIMAL().getPrecision() : element.getPrecision();
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
        return scale == type.getScale()
                && (widening ? precision <= type.getPrecision() : precision == type.getPrecision());
    }
}
