package dev.sluice.scan;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** Reads, with orc-core, the columns of a file that the protocol has a type for. Values are as in {@link TestFile}. */
final class OrcCoreReader {
    record Stored(List<String> path, List<Integer> positions, Type type, List<Object> values) {}

    private OrcCoreReader() {}

    /** At most that many rows of each column. */
    static List<Stored> read(Path path, int maxRows) throws IOException {
        OrcFile.ReaderOptions options = OrcFile.readerOptions(new Configuration(false))
                .filesystem(OrcTestFile.fileSystem())
                .useUTCTimestamp(true);
        try (Reader reader = OrcFile.createReader(new org.apache.hadoop.fs.Path(path.toUri()), options);
                RecordReader rows = reader.rows()) {
            List<Stored> columns = new ArrayList<>();
            collect(reader.getSchema(), List.of(), List.of(), columns);
            VectorizedRowBatch batch = reader.getSchema().createRowBatch();
            for (int done = 0; done < maxRows && rows.nextBatch(batch); done += batch.size) {
                for (Stored column : columns) {
                    for (int row = 0; row < Math.min(batch.size, maxRows - done); row++) {
                        column.values().add(value(batch.cols, column.positions(), column.type(), row));
                    }
                }
            }
            return columns;
        }
    }

    private static void collect(
            TypeDescription stored, List<String> path, List<Integer> positions, List<Stored> found) {
        Type type = typeOf(stored);
        if (stored.getCategory() == TypeDescription.Category.STRUCT) {
            for (int field = 0; field < stored.getChildren().size(); field++) {
                collect(
                        stored.getChildren().get(field),
                        append(path, stored.getFieldNames().get(field)),
                        append(positions, field),
                        found);
            }
        } else if (type != null && !path.isEmpty()) {
            found.add(new Stored(path, positions, type, new ArrayList<>()));
        }
    }

    private static <T> List<T> append(List<T> list, T last) {
        List<T> longer = new ArrayList<>(list);
        longer.add(last);
        return longer;
    }

    static Type typeOf(TypeDescription stored) {
        return switch (stored.getCategory()) {
            case BOOLEAN -> Types.BOOLEAN;
            case BYTE -> Types.INT8;
            case SHORT -> Types.INT16;
            case INT -> Types.INT32;
            case LONG -> Types.INT64;
            case FLOAT -> Types.FLOAT32;
            case DOUBLE -> Types.FLOAT64;
            case DATE -> Types.DATE;
            case DECIMAL -> Types.decimal(stored.getPrecision(), stored.getScale());
            case STRING, CHAR, VARCHAR -> Types.STRING;
            case BINARY -> Types.BINARY;
            case TIMESTAMP -> Types.LOCAL_TIMESTAMP;
            case TIMESTAMP_INSTANT -> Types.TIMESTAMP;
            default -> null;
        };
    }

    private static Object value(ColumnVector[] fields, List<Integer> positions, Type type, int batchRow) {
        ColumnVector vector = fields[positions.get(0)];
        int row = vector.isRepeating ? 0 : batchRow;
        if (!vector.noNulls && vector.isNull[row]) {
            return null;
        } else if (vector instanceof StructColumnVector struct) {
            return value(struct.fields, positions.subList(1, positions.size()), type, batchRow);
        } else if (vector instanceof DoubleColumnVector doubles) {
            return doubles.vector[row];
        } else if (vector instanceof BytesColumnVector text) {
            return text.length[row] == 0
                    ? ""
                    : new String(text.vector[row], text.start[row], text.length[row], StandardCharsets.ISO_8859_1);
        } else if (vector instanceof DecimalColumnVector decimals) {
            BigDecimal decimal = decimals.vector[row].getHiveDecimal().bigDecimalValue();
            return decimal.setScale(type.getScale(), RoundingMode.HALF_UP).unscaledValue();
        } else if (vector instanceof TimestampColumnVector times) {
            return BigInteger.valueOf(Math.floorDiv(times.time[row], 1_000) * 1_000_000 + times.nanos[row] / 1_000);
        }
        return BigInteger.valueOf(((LongColumnVector) vector).vector[row]);
    }
}
