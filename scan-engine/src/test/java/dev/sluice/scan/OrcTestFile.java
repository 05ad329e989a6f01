package dev.sluice.scan;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Features;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.UnitAnchor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.PostScript;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Writes rows with orc-core, and scans the result. Values are as in {@link TestFile}; a struct is a list. */
final class OrcTestFile {
    private OrcTestFile() {}

    static byte[] write(String schema, List<List<Object>> rows) {
        return write(schema, rows, Integer.MAX_VALUE, options -> {});
    }

    static byte[] write(
            String schema, List<List<Object>> rows, int rowsPerStripe, Consumer<OrcFile.WriterOptions> layout) {
        TypeDescription root = TypeDescription.fromString(schema);
        try {
            Path path = Files.createTempFile("sluice-test", ".orc");
            OrcFile.WriterOptions options = OrcFile.writerOptions(new Configuration(false))
                    .fileSystem(fileSystem())
                    .overwrite(true)
                    .useUTCTimestamp(true)
                    .setSchema(root);
            layout.accept(options);
            try (Writer writer = OrcFile.createWriter(new org.apache.hadoop.fs.Path(path.toUri()), options)) {
                VectorizedRowBatch batch = root.createRowBatch();
                for (int index = 0; index < rows.size(); index++) {
                    setFields(batch.cols, root, batch.size++, rows.get(index));
                    boolean endsStripe = (index + 1) % rowsPerStripe == 0;
                    if (endsStripe || batch.size == batch.getMaxSize() || index + 1 == rows.size()) {
                        writer.addRowBatch(batch);
                        batch.reset();
                    }
                    if (endsStripe) {
                        writer.writeIntermediateFooter();
                    }
                }
            }
            byte[] bytes = Files.readAllBytes(path);
            Files.delete(path);
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without checksum files, and without starting a process to set each file's permissions. */
    static RawLocalFileSystem fileSystem() throws IOException {
        RawLocalFileSystem files = new RawLocalFileSystem() {
            @Override
            public void setPermission(
                    org.apache.hadoop.fs.Path path, org.apache.hadoop.fs.permission.FsPermission permission) {}
        };
        files.initialize(URI.create("file:///"), new Configuration(false));
        return files;
    }

    static ScanRequest.Builder request(byte[] file, Fragment fragment) {
        ScanRequest.Builder request = ScanResult.request(file, fragment)
                .clearRequiredFeatures()
                .addAllRequiredFeatures(Features.requiredBy(fragment, FileFormat.ORC, UnitAnchor.STRIPE_START))
                .setAnchor(UnitAnchor.STRIPE_START);
        request.getFileBuilder().setFormat(FileFormat.ORC);
        return request;
    }

    static ScanResult scan(byte[] file, Fragment fragment) {
        return ScanResult.of(file, request(file, fragment).build(), 256 << 20);
    }

    static Expression column(FragmentBuilder builder, Type type, List<String> path) {
        return builder.column(
                path.stream()
                        .map(name -> PathStep.newBuilder().setName(name).build())
                        .toList(),
                type);
    }

    /** An uncompressed file as another, perhaps faulty, writer would have described it. */
    static byte[] withTail(byte[] file, Consumer<OrcProto.FileTail.Builder> edit) {
        try {
            int postScriptStart = file.length - 1 - file[file.length - 1];
            PostScript postScript = PostScript.parseFrom(Arrays.copyOfRange(file, postScriptStart, file.length - 1));
            int footerStart = postScriptStart - (int) postScript.getFooterLength();
            OrcProto.FileTail.Builder tail = OrcProto.FileTail.newBuilder()
                    .setPostscript(postScript)
                    .setFooter(Footer.parseFrom(Arrays.copyOfRange(file, footerStart, postScriptStart)));
            edit.accept(tail);
            tail.getPostscriptBuilder().setFooterLength(tail.getFooter().getSerializedSize());
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            out.write(file, 0, footerStart);
            tail.getFooter().writeTo(out);
            tail.getPostscript().writeTo(out);
            out.write(tail.getPostscript().getSerializedSize());
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void setFields(ColumnVector[] vectors, TypeDescription struct, int row, List<?> values) {
        for (int field = 0; field < vectors.length; field++) {
            set(vectors[field], struct.getChildren().get(field), row, values.get(field));
        }
    }

    private static void set(ColumnVector vector, TypeDescription type, int row, Object value) {
        if (value == null) {
            vector.noNulls = false;
            vector.isNull[row] = true;
        } else if (vector instanceof StructColumnVector struct) {
            setFields(struct.fields, type, row, (List<?>) value);
        } else if (vector instanceof DoubleColumnVector doubles) {
            doubles.vector[row] = (Double) value;
        } else if (vector instanceof BytesColumnVector text) {
            byte[] bytes = TestFile.bytes((String) value);
            text.setRef(row, bytes, 0, bytes.length);
        } else if (vector instanceof DecimalColumnVector decimals) {
            decimals.vector[row].set(HiveDecimal.create(
                    value instanceof BigDecimal exact ? exact : new BigDecimal((BigInteger) value, type.getScale())));
        } else if (vector instanceof TimestampColumnVector times) {
            long microseconds = ((BigInteger) value).longValueExact();
            times.setIsUTC(true);
            times.time[row] = Math.floorDiv(microseconds, 1_000);
            times.nanos[row] = Math.floorMod(microseconds, 1_000_000) * 1_000;
        } else {
            ((LongColumnVector) vector).vector[row] = ((BigInteger) value).longValueExact();
        }
    }
}
