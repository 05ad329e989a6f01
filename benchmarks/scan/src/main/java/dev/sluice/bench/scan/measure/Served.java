package dev.sluice.bench.scan.measure;

import com.google.protobuf.ByteString;
import dev.sluice.bench.BenchException;
import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.Features;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.protocol.batch.BatchColumn;
import dev.sluice.protocol.batch.BatchReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The encoded batches that Sluice answered with. A unit that is not served ends the benchmark. */
public final class Served implements Contender.Result {
    private final List<Type> types;
    private final List<ByteString> batches = new ArrayList<>();

    public Served(Fragment fragment) {
        types = Fragments.outputTypes(fragment);
    }

    /** A request for all of a file. */
    public static ScanRequest request(Fragment fragment, DataFile file) {
        UnitAnchor anchor = file.getFormat() == FileFormat.ORC ? UnitAnchor.STRIPE_START : UnitAnchor.MIDPOINT;
        return ScanRequest.newBuilder()
                .addAllRequiredFeatures(Features.requiredBy(fragment, file.getFormat(), anchor))
                .setFragment(fragment)
                .setFile(file)
                .setRange(ByteRange.newBuilder().setEnd(file.getLength()))
                .setAnchor(anchor)
                .build();
    }

    public void add(ScanResponse response) {
        if (response.hasHandBack() || response.hasRefusal()) {
            throw new BenchException("Sluice did not serve a unit: " + response);
        }
        if (response.hasBatch()) {
            batches.add(response.getBatch());
        }
    }

    @Override
    public void forEachRow(Consumer<List<?>> action) {
        BatchReader reader = new BatchReader(types);
        for (ByteString batch : batches) {
            int rows = reader.read(batch.asReadOnlyByteBuffer());
            for (int row = 0; row < rows; row++) {
                List<@Nullable Object> values = new ArrayList<>(types.size());
                for (int column = 0; column < types.size(); column++) {
                    values.add(value(reader.column(column), types.get(column), row));
                }
                action.accept(values);
            }
        }
    }

    private static @Nullable Object value(BatchColumn column, Type type, int row) {
        if (column.isNull(row)) {
            return null;
        }
        if (Types.isText(type)) {
            return new String(
                    column.textBytes(), column.textStart(row), column.textLength(row), StandardCharsets.UTF_8);
        }
        return Types.isFloating(type) ? (Object) column.getDouble(row) : (Object) column.getLong(row);
    }
}
