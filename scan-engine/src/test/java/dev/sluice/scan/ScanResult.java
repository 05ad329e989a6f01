package dev.sluice.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.Features;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.protocol.batch.BatchColumn;
import dev.sluice.protocol.batch.BatchReader;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.memory.MemoryPool;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Runs a scan to its end as a client would, checking that the ranges tile the split and that no memory is kept. */
final class ScanResult {
    final List<List<Object>> rows = new ArrayList<>();
    final List<Commit> commits = new ArrayList<>();
    final List<Reason> handBacks = new ArrayList<>();
    long bytesRead;
    long batchBytes;

    static ScanRequest.Builder request(byte[] file, Fragment fragment) {
        return ScanRequest.newBuilder()
                .addAllRequiredFeatures(Features.requiredBy(fragment, FileFormat.PARQUET, UnitAnchor.MIDPOINT))
                .setFragment(fragment)
                .setFile(DataFile.newBuilder().setFormat(FileFormat.PARQUET).setLength(file.length))
                .setRange(ByteRange.newBuilder().setEnd(file.length))
                .setAnchor(UnitAnchor.MIDPOINT);
    }

    static ScanResult of(byte[] file, Fragment fragment) {
        return of(file, request(file, fragment).build(), 256 << 20);
    }

    static ScanResult of(byte[] file, ScanRequest request, long memory) {
        ScanResult result = new ScanResult();
        MemoryPool pool = new MemoryPool(memory);
        List<Type> types = Fragments.outputTypes(request.getFragment());
        List<List<Object>> pending = new ArrayList<>();
        long cursor = request.getRange().getStart();
        try (Scan scan = new Scan(request, result.source(file), pool)) {
            while (!scan.isFinished()) {
                ScanResponse response = scan.advance();
                if (response != null && response.hasBatch()) {
                    result.batchBytes += response.getBatch().size();
                    decode(response, types, pending);
                } else if (response != null) {
                    ByteRange range = response.hasCommit()
                            ? response.getCommit().getRange()
                            : response.getHandBack().getRange();
                    assertThat(range.getStart()).isEqualTo(cursor);
                    cursor = range.getEnd();
                    result.settle(response, pending);
                }
            }
        }
        assertThat(cursor).isEqualTo(request.getRange().getEnd());
        assertThat(pool.reserved()).isZero();
        return result;
    }

    /** The rows, after checking that every unit was served. */
    List<List<Object>> served() {
        assertThat(handBacks).isEmpty();
        return rows;
    }

    private void settle(ScanResponse response, List<List<Object>> pending) {
        if (response.hasCommit()) {
            assertThat(response.getCommit().getRowsReturned()).isEqualTo(pending.size());
            commits.add(response.getCommit());
            rows.addAll(pending);
        } else {
            handBacks.add(response.getHandBack().getReason());
        }
        pending.clear();
    }

    private static void decode(ScanResponse response, List<Type> types, List<List<Object>> rows) {
        BatchReader reader = new BatchReader(types);
        int count = reader.read(response.getBatch().asReadOnlyByteBuffer());
        for (int position = 0; position < count; position++) {
            List<Object> row = new ArrayList<>();
            for (int index = 0; index < types.size(); index++) {
                row.add(value(reader.column(index), types.get(index), position));
            }
            rows.add(row);
        }
    }

    private static Object value(BatchColumn column, Type type, int row) {
        if (column.isNull(row)) {
            return null;
        }
        if (Types.isText(type)) {
            return new String(
                    column.textBytes(), column.textStart(row), column.textLength(row), StandardCharsets.ISO_8859_1);
        }
        return Types.isFloating(type) ? (Object) column.getDouble(row) : column.getBigInteger(row);
    }

    ByteSource source(byte[] file) {
        return new ByteSource() {
            @Override
            public long length() {
                return file.length;
            }

            @Override
            public void read(long position, byte[] target, int offset, int length) {
                bytesRead += length;
                System.arraycopy(file, (int) position, target, offset, length);
            }

            @Override
            public boolean authorize(long start, long end) {
                return true;
            }
        };
    }
}
