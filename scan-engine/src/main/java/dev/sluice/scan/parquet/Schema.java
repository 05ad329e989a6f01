package dev.sluice.scan.parquet;

import dev.sluice.protocol.Column;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.scan.failure.HandBackException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Matches a fragment's columns to a file's. A column is served only if it is stored as exactly the type asked for. */
final class Schema {
    /** @param index the column chunk's position in each row group */
    record Leaf(int index, SchemaElement element) {
        boolean isOptional() {
            return element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
        }
    }

    private final boolean caseSensitive;
    private final Map<String, List<Leaf>> topLevel = new HashMap<>();
    private int leafCount;

    /** The elements are the schema's tree in depth-first order, starting with its root. */
    Schema(List<SchemaElement> elements, boolean caseSensitive) {
        this.caseSensitive = caseSensitive;
        long pendingDescendants = 0;
        int fields = 0;
        for (int position = 1; position < elements.size(); position++) {
            SchemaElement element = elements.get(position);
            if (pendingDescendants == 0) {
                fields++;
                topLevel.computeIfAbsent(key(element.getName()), name -> new ArrayList<>())
                        .add(new Leaf(leafCount, element));
            } else {
                pendingDescendants--;
            }
            if (element.isSetType()) {
                leafCount++;
            } else {
                pendingDescendants += Math.max(element.getNum_children(), 0);
            }
        }
        if (leafCount == 0
                || pendingDescendants != 0
                || fields != elements.get(0).getNum_children()) {
            throw HandBackException.corrupt("the schema is not a tree with columns");
        }
    }

    int leafCount() {
        return leafCount;
    }

    /** Null if the file lacks the column. */
    @Nullable
    Leaf find(Column column) {
        List<Leaf> matches = topLevel.get(key(column.getPath(0).getName()));
        if (matches == null) {
            return null;
        }
        if (matches.size() > 1) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "two columns have the same name");
        }
        SchemaElement element = matches.get(0).element();
        if (!element.isSetType()
                || !element.isSetRepetition_type()
                || element.getRepetition_type() == FieldRepetitionType.REPEATED
                || !stores(element, column.getType())) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "a column is stored as another type");
        }
        return matches.get(0);
    }

    private String key(String name) {
        return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
    }

    private static boolean stores(SchemaElement element, Type type) {
        boolean bare = !element.isSetLogicalType() && !element.isSetConverted_type();
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        ConvertedType converted = element.getConverted_type();
        String physical = element.getType().name();
        return switch (type.getKind()) {
            case BOOLEAN -> physical.equals("BOOLEAN") && bare;
            case INT8, INT16, INT32 -> physical.equals("INT32") && (bare || isSignedInteger(logical, converted));
            case INT64 -> physical.equals("INT64") && (bare || isSignedInteger(logical, converted));
            case FLOAT64 -> physical.equals("DOUBLE") && bare;
            case DATE -> physical.equals("INT32") && (logical.isSetDATE() || converted == ConvertedType.DATE);
            case STRING -> physical.equals("BYTE_ARRAY") && (bare || isText(logical, converted));
            case DECIMAL -> canHoldDecimal(element) && isDecimal(element, logical, type);
            case TYPE_KIND_UNSPECIFIED, UNRECOGNIZED -> false;
        };
    }

    private static boolean isSignedInteger(LogicalType logical, @Nullable ConvertedType converted) {
        return logical.isSetINTEGER()
                ? logical.getINTEGER().isIsSigned()
                : converted == ConvertedType.INT_8
                        || converted == ConvertedType.INT_16
                        || converted == ConvertedType.INT_32
                        || converted == ConvertedType.INT_64;
    }

    private static boolean isText(LogicalType logical, @Nullable ConvertedType converted) {
        return logical.isSetSTRING()
                || converted == ConvertedType.UTF8
                || converted == ConvertedType.ENUM
                || converted == ConvertedType.JSON;
    }

    private static boolean canHoldDecimal(SchemaElement element) {
        return switch (element.getType()) {
            case INT32, INT64, BYTE_ARRAY -> true;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length() > 0;
            default -> false;
        };
    }

    private static boolean isDecimal(SchemaElement element, LogicalType logical, Type type) {
        if (logical.isSetDECIMAL()) {
            return logical.getDECIMAL().getPrecision() == type.getPrecision()
                    && logical.getDECIMAL().getScale() == type.getScale();
        }
        return element.getConverted_type() == ConvertedType.DECIMAL
                && element.getPrecision() == type.getPrecision()
                && element.getScale() == type.getScale();
    }
}
