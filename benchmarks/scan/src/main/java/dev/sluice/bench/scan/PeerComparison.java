package dev.sluice.bench.scan;

import dev.sluice.bench.measure.Statistics;
import dev.sluice.bench.report.Text;
import dev.sluice.bench.scan.fragments.Workload;
import dev.sluice.bench.scan.measure.Contender;
import dev.sluice.bench.scan.measure.CpuClock;
import dev.sluice.bench.scan.measure.Digest;
import dev.sluice.bench.scan.measure.DuckDb;
import dev.sluice.bench.scan.measure.Floor;
import dev.sluice.bench.scan.measure.LocalScan;
import dev.sluice.bench.scan.measure.Method;
import dev.sluice.bench.scan.measure.Timing;
import dev.sluice.bench.scan.orc.OrcCore;
import dev.sluice.protocol.FileFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times the scan engine beside DuckDB on Parquet, and beside Apache ORC on ORC. */
final class PeerComparison {
    record Row(
            int fragment,
            String name,
            String files,
            Timing sluiceMs,
            Timing peerMs,
            Timing floorMs,
            boolean sameResult) {
        double ratio() {
            return peerMs.median() / sluiceMs.median();
        }
    }

    private record Pair(Workload workload, List<Path> files, Contender sluice, Contender peer, boolean sameResult) {}

    private final Tables tables;
    private final DuckDb duckDb;
    private final Method method;

    PeerComparison(Tables tables, DuckDb duckDb, Method method) {
        this.tables = tables;
        this.duckDb = duckDb;
        this.method = method;
    }

    List<Row> run(Layout layout, List<Workload> workloads) throws IOException {
        String peer = layout.format == FileFormat.ORC ? "orc-core" : "DuckDB";
        System.out.printf("%n%-22s %8s %9s %7s %7s   (median CPU ms)%n", layout, "Sluice", peer, "floor", "ratio");
        // Comparing all results first leaves the code compiled as it is in an agent that has seen a bit of everything.
        List<Pair> pairs = new ArrayList<>();
        for (Workload workload : workloads) {
            pairs.add(compare(layout, workload));
        }
        List<Row> rows = new ArrayList<>();
        for (Pair pair : pairs) {
            Row row = measure(layout, pair);
            System.out.printf(
                    Locale.ROOT,
                    "%3d %-18s %8.0f %9.0f %7.0f %7s   %s%n",
                    row.fragment(),
                    row.name(),
                    row.sluiceMs().median(),
                    row.peerMs().median(),
                    row.floorMs().median(),
                    Text.ratio(row.ratio()),
                    verdict(row.sameResult()));
            rows.add(row);
        }
        System.out.printf(
                "Geometric mean %s, lowest %s%n",
                Text.ratio(Statistics.geometricMean(rows.stream().mapToDouble(Row::ratio))),
                Text.ratio(rows.stream().mapToDouble(Row::ratio).min().orElseThrow()));
        return rows;
    }

    static String verdict(boolean sameResult) {
        return sameResult ? "same result" : "DIFFERENT RESULT";
    }

    private Pair compare(Layout layout, Workload workload) throws IOException {
        List<Path> files = tables.files(layout, workload.table());
        Contender sluice = new LocalScan(workload.fragment(), layout.format, files);
        Contender peer =
                layout.format == FileFormat.ORC ? fasterOrcReader(workload, files) : duckDb.over(files, workload.sql());
        boolean same = Digest.of(workload.fragment(), sluice).matches(Digest.of(workload.fragment(), peer));
        return new Pair(workload, files, sluice, peer, same);
    }

    private Row measure(Layout layout, Pair pair) throws IOException {
        Workload workload = pair.workload();
        Contender floor = new Floor(layout.format, pair.files(), workload.columnNames()).using(layout.decompressor());
        List<Timing> timings = method.time(pair.sluice(), pair.peer(), floor);
        return new Row(
                workload.number(),
                workload.name(),
                layout.toString(),
                timings.get(0),
                timings.get(1),
                timings.get(2),
                pair.sameResult());
    }

    /** Letting the reader filter pays only where few rows survive. */
    private static Contender fasterOrcReader(Workload workload, List<Path> files) throws IOException {
        Contender eager = new OrcCore(workload, files, false);
        Contender lazy = new OrcCore(workload, files, true);
        eager.run().close();
        lazy.run().close();
        return CpuClock.millisOf(eager) < CpuClock.millisOf(lazy) ? eager : lazy;
    }
}
