package dev.sluice.scan;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Reads, with parquet-java, every column of a file that has a protocol type and lies in no list or map. */
final class ParquetJavaReader {
    record Values(List<String> path, Type type, List<Object> values) {}

    private ParquetJavaReader() {}

    /** Empty if parquet-java cannot read the file. */
    static List<Values> read(Path path) {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(path))) {
            MessageType schema = reader.getFileMetaData().getSchema();
            List<Values> columns = new ArrayList<>();
            for (ColumnDescriptor column : schema.getColumns()) {
                Type type = column.getMaxRepetitionLevel() == 0 ? typeOf(column.getPrimitiveType()) : null;
                if (type != null) {
                    columns.add(new Values(List.of(column.getPath()), type, new ArrayList<>()));
                }
            }
            PageReadStore pages = columns.isEmpty() ? null : reader.readNextRowGroup();
            for (; pages != null; pages = reader.readNextRowGroup()) {
                ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                        pages,
                        new DummyRecordConverter(schema).getRootConverter(),
                        schema,
                        reader.getFileMetaData().getCreatedBy());
                for (Values column : columns) {
                    ColumnReader values = store.getColumnReader(
                            schema.getColumnDescription(column.path().toArray(String[]::new)));
                    for (long row = 0; row < pages.getRowCount(); row++) {
                        boolean present = values.getCurrentDefinitionLevel()
                                == values.getDescriptor().getMaxDefinitionLevel();
                        column.values().add(present ? value(values, column.type()) : null);
                        values.consume();
                    }
                }
            }
            return List.copyOf(columns);
        } catch (IOException | RuntimeException e) {
            return List.of();
        }
    }

    private static Type typeOf(PrimitiveType stored) {
        LogicalTypeAnnotation annotation = stored.getLogicalTypeAnnotation();
        if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
            return decimal.getPrecision() <= Types.MAX_DECIMAL_PRECISION
                    ? Types.decimal(decimal.getPrecision(), decimal.getScale())
                    : null;
        }
        if (annotation instanceof TimestampLogicalTypeAnnotation timestamp) {
            return timestamp.getUnit() == TimeUnit.NANOS
                    ? null
                    : timestamp.isAdjustedToUTC() ? Types.TIMESTAMP : Types.LOCAL_TIMESTAMP;
        }
        if (annotation != null && !(annotation instanceof IntLogicalTypeAnnotation integer && integer.isSigned())) {
            return annotation.equals(LogicalTypeAnnotation.dateType())
                    ? Types.DATE
                    : annotation.equals(LogicalTypeAnnotation.stringType()) ? Types.STRING : null;
        }
        return switch (stored.getPrimitiveTypeName()) {
            case BOOLEAN -> Types.BOOLEAN;
            case INT32 -> Types.INT32;
            case INT64 -> Types.INT64;
            case INT96 -> Types.TIMESTAMP;
            case FLOAT -> Types.FLOAT32;
            case DOUBLE -> Types.FLOAT64;
            case BINARY, FIXED_LEN_BYTE_ARRAY -> Types.BINARY;
        };
    }

    private static Object value(ColumnReader reader, Type type) {
        PrimitiveType stored = reader.getDescriptor().getPrimitiveType();
        boolean millis = stored.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation timestamp
                && timestamp.getUnit() == TimeUnit.MILLIS;
        if (stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
            ByteBuffer bytes = ByteBuffer.wrap(reader.getBinary().getBytes()).order(ByteOrder.LITTLE_ENDIAN);
            return BigInteger.valueOf(bytes.getLong() / 1_000 + (bytes.getInt() - 2_440_588L) * 86_400_000_000L);
        }
        return switch (stored.getPrimitiveTypeName()) {
            case BOOLEAN -> Reference.truth(reader.getBoolean());
            case INT32 -> BigInteger.valueOf(reader.getInteger());
            case INT64 -> BigInteger.valueOf(reader.getLong() * (millis ? 1_000 : 1));
            case FLOAT -> (double) reader.getFloat();
            case DOUBLE -> reader.getDouble();
            default ->
                Types.isText(type)
                        ? new String(reader.getBinary().getBytes(), StandardCharsets.ISO_8859_1)
                        : new BigInteger(reader.getBinary().getBytes());
        };
    }
}
