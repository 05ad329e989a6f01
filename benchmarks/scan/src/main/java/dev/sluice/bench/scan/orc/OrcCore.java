package dev.sluice.bench.scan.orc;

import dev.sluice.bench.scan.fragments.Workload;
import dev.sluice.bench.scan.measure.Contender;
import dev.sluice.protocol.Fragment;
import dev.sluice.scan.expression.Analysis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** Apache ORC's vectorized reader, with 64-bit decimals and no checksums, under a fragment's own loops. */
public final class OrcCore implements Contender {
    private final Configuration configuration = new Configuration(false);
    private final FileSystem files;
    private final Workload workload;
    private final List<Path> paths;
    private final String[] earlyColumns;

    /** @param lazy whether the reader filters, and so decodes the other columns for surviving rows only */
    public OrcCore(Workload workload, List<Path> paths, boolean lazy) throws IOException {
        this.workload = workload;
        this.paths = paths;
        files = FileSystem.getLocal(configuration).getRaw();
        Fragment fragment = workload.fragment();
        BitSet filtered = new BitSet();
        fragment.getFiltersList().forEach(filter -> filtered.or(Analysis.columns(filter)));
        fragment.getOrderList()
                .forEach(key -> filtered.or(Analysis.columns(fragment.getProjections(key.getProjection()))));
        earlyColumns =
                lazy ? filtered.stream().mapToObj(workload.columnNames()::get).toArray(String[]::new) : new String[0];
    }

    @Override
    public Result run() throws IOException {
        OrcProgram.Sink sink = workload.orc().sink().get();
        for (Path path : paths) {
            try (Reader reader = OrcFile.createReader(
                    new org.apache.hadoop.fs.Path(path.toUri()),
                    OrcFile.readerOptions(configuration).filesystem(files))) {
                read(reader, sink);
            }
        }
        return sink::forEachRow;
    }

    private void read(Reader reader, OrcProgram.Sink sink) throws IOException {
        List<String> names = workload.columnNames();
        TypeDescription schema = TypeDescription.createStruct();
        names.forEach(name ->
                schema.addField(name, reader.getSchema().findSubtype(name).clone()));
        VectorizedRowBatch batch = schema.createRowBatchV2();
        java.util.function.Function<String, ColumnVector> columns = name -> batch.cols[names.indexOf(name)];
        Reader.Options options = reader.options().schema(schema);
        if (earlyColumns.length > 0) {
            options.useSelected(true).setRowFilter(earlyColumns, context -> {
                OrcRows rows = filter(OrcRows.all(columns, context.getSelectedSize(), batch.selected), sink);
                context.setFilterContext(true, rows.selected, rows.count);
            });
        }
        try (RecordReader records = reader.rows(options)) {
            while (records.nextBatch(batch)) {
                OrcRows rows = earlyColumns.length > 0
                        ? new OrcRows(columns, batch.getMaxSize(), batch.selected, batch.size)
                        : filter(OrcRows.all(columns, batch.size, batch.selected), sink);
                if (rows.count > 0) {
                    sink.add(rows);
                }
            }
        }
    }

    private OrcRows filter(OrcRows rows, OrcProgram.Sink sink) {
        workload.orc().filter().accept(rows);
        sink.narrow(rows);
        return rows;
    }
}
