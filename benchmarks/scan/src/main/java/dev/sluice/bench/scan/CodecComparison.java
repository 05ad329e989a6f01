package dev.sluice.bench.scan;

import dev.sluice.bench.scan.fragments.Workload;
import dev.sluice.bench.scan.measure.Contender;
import dev.sluice.bench.scan.measure.Floor;
import dev.sluice.bench.scan.measure.Method;
import dev.sluice.bench.scan.measure.Timing;
import dev.sluice.scan.format.Codec;
import io.airlift.compress.Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times the floor with the native libraries that the scan engine uses, and with aircompressor, which is plain Java. */
final class CodecComparison {
    record Row(int fragment, String files, Timing nativeMs, Timing aircompressorMs) {}

    private CodecComparison() {}

    static List<Row> run(Tables tables, Layout layout, List<Workload> workloads, Method method) throws IOException {
        System.out.printf("%n%-22s %8s %14s   (CPU ms to read and decompress)%n", layout, "native", "aircompressor");
        Decompressor java = layout.codec == Codec.SNAPPY ? new SnappyDecompressor() : new ZstdDecompressor();
        List<Row> rows = new ArrayList<>();
        for (Workload workload : workloads) {
            Floor floor = new Floor(layout.format, tables.files(layout, workload.table()), workload.columnNames());
            Contender other =
                    floor.using((input, length, output) -> java.decompress(input, 0, length, output, 0, output.length));
            List<Timing> timings = method.time(floor.using(layout.decompressor()), other);
            System.out.printf(
                    Locale.ROOT,
                    "%3d %-18s %8.0f %14.0f%n",
                    workload.number(),
                    workload.name(),
                    timings.get(0).median(),
                    timings.get(1).median());
            rows.add(new Row(workload.number(), layout.toString(), timings.get(0), timings.get(1)));
        }
        return rows;
    }
}
