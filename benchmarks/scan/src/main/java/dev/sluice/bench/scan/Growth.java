package dev.sluice.bench.scan;

import dev.sluice.bench.report.Text;
import dev.sluice.bench.scan.fragments.Workload;
import dev.sluice.bench.scan.measure.LocalScan;
import dev.sluice.bench.scan.measure.Method;
import dev.sluice.bench.scan.measure.Timing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times the scan engine on a tenth of the rows and on all of them. */
final class Growth {
    record Row(int fragment, String files, Timing smallMs, Timing largeMs, long smallPeakBytes, long largePeakBytes) {}

    private Growth() {}

    static List<Row> run(Tables tables, Layout layout, List<Workload> small, List<Workload> large, Method method)
            throws IOException {
        System.out.printf(
                "%n%-22s %8s %8s %7s %10s %10s   (CPU ms, peak memory)%n",
                layout, "a tenth", "all", "growth", "a tenth", "all");
        List<Row> rows = new ArrayList<>();
        for (int index = 0; index < large.size(); index++) {
            Workload workload = large.get(index);
            LocalScan tenth = scan(tables, layout, small.get(index));
            LocalScan all = scan(tables, layout, workload);
            List<Timing> timings = method.time(tenth, all);
            Row row = new Row(
                    workload.number(),
                    layout.toString(),
                    timings.get(0),
                    timings.get(1),
                    tenth.peakBytes(),
                    all.peakBytes());
            System.out.printf(
                    Locale.ROOT,
                    "%3d %-18s %8.1f %8.1f %7s %10s %10s%n",
                    row.fragment(),
                    workload.name(),
                    row.smallMs().median(),
                    row.largeMs().median(),
                    Text.ratio(row.largeMs().median() / row.smallMs().median()),
                    Text.bytes((double) row.smallPeakBytes()),
                    Text.bytes((double) row.largePeakBytes()));
            rows.add(row);
        }
        return rows;
    }

    private static LocalScan scan(Tables tables, Layout layout, Workload workload) throws IOException {
        return new LocalScan(workload.fragment(), layout.format, tables.files(layout, workload.table()));
    }
}
