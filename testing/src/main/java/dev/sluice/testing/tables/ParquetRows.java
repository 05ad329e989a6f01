package dev.sluice.testing.tables;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Turns SQL columns into a Parquet schema, and Java values into its records. */
final class ParquetRows {
    private ParquetRows() {}

    /** The column {@code id} is required and the others are optional, so that both page layouts occur. */
    static MessageType schema(List<String> columns, ParquetDialect dialect) {
        MessageType parsed = MessageTypeParser.parseMessageType(columns.stream()
                .map(column -> {
                    String name = SharedTable.nameOf(column);
                    String repetition = name.equals("id") ? "required " : "optional ";
                    return repetition + field(name, SharedTable.typeOf(column));
                })
                .collect(Collectors.joining("\n", "message row {", "}")));
        return new MessageType(parsed.getName(), restated(parsed.getFields(), dialect));
    }

    static Group row(MessageType schema, List<@Nullable Object> values) {
        Group row = new SimpleGroup(schema);
        fill(row, values);
        return row;
    }

    private static List<Type> restated(List<Type> fields, ParquetDialect dialect) {
        return fields.stream()
                .<Type>map(field -> field.isPrimitive()
                        ? restated(field.asPrimitiveType(), dialect)
                        : field.asGroupType()
                                .withNewFields(restated(field.asGroupType().getFields(), dialect)))
                .toList();
    }

    private static PrimitiveType restated(PrimitiveType type, ParquetDialect dialect) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (dialect == ParquetDialect.LEGACY && meaning instanceof TimestampLogicalTypeAnnotation) {
            return Types.optional(PrimitiveTypeName.INT96).named(type.getName());
        }
        boolean inBytes = dialect == ParquetDialect.LEGACY && meaning instanceof DecimalLogicalTypeAnnotation;
        return Types.primitive(
                        inBytes ? PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY : type.getPrimitiveTypeName(),
                        type.getRepetition())
                .length(
                        inBytes
                                ? bytesFor(((DecimalLogicalTypeAnnotation) meaning).getPrecision())
                                : type.getTypeLength())
                .as(meaning)
                // Hive's row mode fails on the total order that floating-point columns would get.
                .columnOrder(ColumnOrder.typeDefined())
                .named(type.getName());
    }

    /** A struct is given as the list of its fields' values. */
    private static void fill(Group group, List<?> values) {
        for (int field = 0; field < values.size(); field++) {
            Object value = values.get(field);
            if (value instanceof int[] elements) {
                Group list = group.addGroup(field);
                Arrays.stream(elements).forEach(element -> list.addGroup(0).add(0, element));
            } else if (value instanceof List<?> fields) {
                fill(group.addGroup(field), fields);
            } else if (value != null) {
                add(group, field, group.getType().getType(field).asPrimitiveType(), value);
            }
        }
    }

    private static String field(String name, String type) {
        return switch (type.split("[(<]", 2)[0]) {
            case "boolean", "double", "float", "binary" -> type + " " + name + ";";
            case "tinyint" -> "int32 " + name + " (INTEGER(8,true));";
            case "smallint" -> "int32 " + name + " (INTEGER(16,true));";
            case "int" -> "int32 " + name + ";";
            case "bigint" -> "int64 " + name + ";";
            case "date" -> "int32 " + name + " (DATE);";
            case "timestamp" -> "int64 " + name + " (TIMESTAMP(MICROS,true));";
            case "string", "char", "varchar" -> "binary " + name + " (STRING);";
            case "array" -> "group " + name + " (LIST) { repeated group list { optional int32 element; } }";
            case "struct" -> "group " + name + " {" + structFields(type) + "}";
            default -> decimalStorage(type) + " " + name + " (" + type.replace("decimal", "DECIMAL") + ");";
        };
    }

    private static String structFields(String type) {
        StringBuilder fields = new StringBuilder();
        int start = "struct<".length();
        int depth = 0;
        for (int end = start; end < type.length(); end++) {
            char next = type.charAt(end);
            if (depth == 0 && (next == ',' || next == '>')) {
                String[] nameAndType = type.substring(start, end).split(":", 2);
                fields.append(" optional ").append(field(nameAndType[0], nameAndType[1]));
                start = end + 1;
            } else if (next == '<' || next == '(') {
                depth++;
            } else if (next == '>' || next == ')') {
                depth--;
            }
        }
        return fields.toString();
    }

    private static String decimalStorage(String type) {
        int precision = Integer.parseInt(type.substring("decimal(".length(), type.indexOf(',')));
        if (precision > 18) {
            return "fixed_len_byte_array(" + bytesFor(precision) + ")";
        }
        return precision > 9 ? "int64" : "int32";
    }

    private static int bytesFor(int precision) {
        return (int) Math.ceil((precision * Math.log(10) / Math.log(2) + 1) / 8);
    }

    private static void add(Group row, int field, PrimitiveType type, Object value) {
        switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> row.add(field, (boolean) (Boolean) value);
            case INT32 -> row.add(field, Math.toIntExact(integer(value)));
            case INT64 -> row.add(field, integer(value));
            case FLOAT -> row.add(field, ((Number) value).floatValue());
            case DOUBLE -> row.add(field, ((Number) value).doubleValue());
            case BINARY ->
                row.add(
                        field,
                        value instanceof byte[] bytes
                                ? Binary.fromConstantByteArray(bytes)
                                : Binary.fromString((String) value));
            case FIXED_LEN_BYTE_ARRAY -> row.add(field, signExtended((BigDecimal) value, type.getTypeLength()));
            case INT96 -> {
                LocalDateTime time = LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC);
                row.add(
                        field,
                        new NanoTime(
                                (int) time.getLong(JulianFields.JULIAN_DAY),
                                time.toLocalTime().toNanoOfDay()));
            }
        }
    }

    /** A decimal must already have its column's scale. */
    private static long integer(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.unscaledValue().longValueExact();
        }
        if (value instanceof LocalDate date) {
            return date.toEpochDay();
        }
        if (value instanceof Instant instant) {
            return ChronoUnit.MICROS.between(Instant.EPOCH, instant);
        }
        return ((Number) value).longValue();
    }

    private static Binary signExtended(BigDecimal value, int length) {
        byte[] digits = value.unscaledValue().toByteArray();
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(digits, 0, bytes, length - digits.length, digits.length);
        return Binary.fromConstantByteArray(bytes);
    }
}
