package dev.sluice.scan;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Writes rows with parquet-java. Here and in the other helpers a value is null, a BigInteger (booleans, dates and
 * unscaled decimals too), a Double, or a String whose characters are its bytes.
 */
final class TestFile {
    /** A column: its declaration in Parquet's schema language, with %s for the name, and the type it is read as. */
    record Field(String name, String declaration, Type type) {}

    private TestFile() {}

    static byte[] write(
            List<Field> fields, List<List<Object>> rows, UnaryOperator<ExampleParquetWriter.Builder> options) {
        StringBuilder text = new StringBuilder("message test {");
        fields.forEach(field ->
                text.append(field.declaration().replace("%s", field.name())).append(';'));
        MessageType schema = MessageTypeParser.parseMessageType(text + "}");
        try {
            Path folder = Files.createTempDirectory("sluice-test");
            Path path = folder.resolve("file.parquet");
            try (ParquetWriter<Group> writer = options.apply(ExampleParquetWriter.builder(new LocalOutputFile(path))
                            .withType(schema))
                    .build()) {
                for (List<Object> row : rows) {
                    Group group = new SimpleGroup(schema);
                    for (int column = 0; column < fields.size(); column++) {
                        if (row.get(column) != null) {
                            add(group, column, fields.get(column).type(), row.get(column));
                        }
                    }
                    writer.write(group);
                }
            }
            byte[] bytes = Files.readAllBytes(path);
            Files.delete(path);
            Files.delete(folder);
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A row in which Java's whole numbers stand for BigIntegers. */
    static List<Object> row(Object... values) {
        List<Object> row = new ArrayList<>();
        for (Object value : values) {
            row.add(
                    value instanceof Integer || value instanceof Long
                            ? BigInteger.valueOf(((Number) value).longValue())
                            : value);
        }
        return row;
    }

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    private static void add(Group group, int column, Type type, Object value) {
        var stored = group.getType().getType(column).asPrimitiveType();
        switch (stored.getPrimitiveTypeName()) {
            case BOOLEAN -> group.add(column, value.equals(BigInteger.ONE));
            case INT32 -> group.add(column, ((BigInteger) value).intValueExact());
            case INT64 -> group.add(column, ((BigInteger) value).longValueExact());
            case FLOAT -> group.add(column, ((Double) value).floatValue());
            case DOUBLE -> group.add(column, (double) (Double) value);
            case FIXED_LEN_BYTE_ARRAY ->
                group.add(column, Binary.fromConstantByteArray(signExtend((BigInteger) value, stored.getTypeLength())));
            default ->
                group.add(
                        column,
                        Binary.fromConstantByteArray(
                                Types.isText(type) ? bytes((String) value) : ((BigInteger) value).toByteArray()));
        }
    }

    private static byte[] signExtend(BigInteger value, int length) {
        byte[] digits = value.toByteArray();
        byte[] padded = new byte[length];
        Arrays.fill(padded, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(digits, 0, padded, length - digits.length, digits.length);
        return padded;
    }
}
