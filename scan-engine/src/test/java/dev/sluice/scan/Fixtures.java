package dev.sluice.scan;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.TestFile.Field;
import dev.sluice.scan.vector.Words;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Small files and fragments that several tests share. */
final class Fixtures {
    static final Field ID = new Field("id", "optional int64 %s", Types.INT64);
    static final Field NAME = new Field("name", "optional binary %s (STRING)", Types.STRING);

    private Fixtures() {}

    /** Rows (0, "n0"), (1, "n1") and so on, with 50 names. */
    static byte[] numbered(int rows, int rowsPerUnit) {
        return TestFile.write(
                List.of(ID, NAME),
                IntStream.range(0, rows)
                        .mapToObj(id -> TestFile.row(id, "n" + id % 50))
                        .toList(),
                options -> options.withRowGroupRowCountLimit(rowsPerUnit));
    }

    static byte[] oneColumn(Field field, Object... values) {
        return TestFile.write(
                List.of(field),
                Arrays.stream(values).map(value -> TestFile.row(value)).toList(),
                options -> options);
    }

    static Fragment select(Field field) {
        FragmentBuilder builder = new FragmentBuilder();
        return builder.project(column(builder, field)).build();
    }

    static Fragment selectWhere(Field field, Function comparison, long value) {
        FragmentBuilder builder = new FragmentBuilder();
        Expression column = column(builder, field);
        return builder.project(column)
                .filter(compare(column, comparison, value))
                .build();
    }

    static Expression column(FragmentBuilder builder, Field field) {
        return builder.column(field.name(), field.type());
    }

    static Expression compare(Expression left, Function comparison, long value) {
        return Expressions.call(
                comparison, Types.BOOLEAN, left, Expressions.literal(left.getType(), Values.ofInteger(value)));
    }

    static FileMetaData footer(byte[] file) {
        try {
            return Util.readFileMetaData(new ByteArrayInputStream(file, footerStart(file), file.length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The file as another, perhaps faulty, writer would have described it. */
    static byte[] withFooter(byte[] file, Consumer<FileMetaData> edit) {
        FileMetaData footer = footer(file);
        edit.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(file, 0, footerStart(file));
        try {
            Util.writeFileMetaData(footer, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] trailer = Arrays.copyOfRange(file, file.length - 8, file.length);
        Words.putInt(trailer, 0, out.size() - footerStart(file));
        out.writeBytes(trailer);
        return out.toByteArray();
    }

    private static int footerStart(byte[] file) {
        return file.length - 8 - Words.getInt(file, file.length - 8);
    }
}
