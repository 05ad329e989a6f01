package dev.sluice.bench.scan;

import dev.sluice.bench.ProgressBar;
import dev.sluice.bench.runner.Engine;
import dev.sluice.bench.runner.Runner;
import dev.sluice.bench.scan.fragments.Workload;
import dev.sluice.bench.suite.GeneratedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Local files that stock Spark wrote, kept between runs. */
record Tables(Path folder) {
    void writeMissing(Layout layout, List<Workload> workloads) throws IOException {
        List<GeneratedTable> missing = workloads.stream()
                .map(Workload::table)
                .distinct()
                .filter(table -> !Files.exists(location(layout, table)))
                .toList();
        if (missing.isEmpty()) {
            return;
        }
        Path temporary = Files.createDirectories(folder.resolve("spark"));
        try (Runner spark = new Runner(Runner.Kind.SPARK, temporary, temporary.resolve("spark.log"))) {
            String setting = "spark.sql." + layout.format.name().toLowerCase(Locale.ROOT) + ".compression.codec";
            spark.start(Map.of("fs.defaultFS", "file:///"), 2, Map.of(setting, layout.codec.name()));
            for (GeneratedTable table : missing) {
                ProgressBar bar = new ProgressBar(table.name() + ", " + layout, table.estimatedRows());
                spark.write(
                        table,
                        Engine.Format.valueOf(layout.format.name()),
                        location(layout, table).toString(),
                        bar::advance);
                bar.finish();
            }
        }
    }

    List<Path> files(Layout layout, GeneratedTable table) throws IOException {
        try (Stream<Path> files = Files.walk(location(layout, table))) {
            return files.filter(file -> file.getFileName().toString().startsWith("part-"))
                    .sorted()
                    .toList();
        }
    }

    private Path location(Layout layout, GeneratedTable table) {
        return folder.resolve(layout.toString()).resolve(table.identity());
    }
}
