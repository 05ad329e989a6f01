package dev.sluice.bench.demo;

import dev.sluice.bench.BenchException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A subfolder of the user's {@code --data}, and the data files at any depth in it. They are only ever read. */
record UserTable(String name, Path folder, List<Path> files) {
    static List<UserTable> in(Path data) throws IOException {
        if (!Files.isDirectory(data)) {
            throw new BenchException("--data: there is no folder " + data);
        }
        List<UserTable> tables = new ArrayList<>();
        try (Stream<Path> entries = Files.list(data.toAbsolutePath())) {
            for (Path folder : entries.filter(Files::isDirectory).sorted().toList()) {
                String name = folder.getFileName().toString();
                List<Path> files = name.startsWith(".") ? List.of() : dataFiles(folder);
                if (!files.isEmpty()) {
                    tables.add(new UserTable(name, folder, files));
                }
            }
        }
        if (tables.isEmpty()) {
            throw new BenchException("There are no tables in " + data
                    + ". Each table is a subfolder that holds Parquet files, such as " + data.resolve("orders")
                    + "/part-0.parquet");
        }
        return tables;
    }

    /** HDFS allows no colon in a name. Engines decode this escape in the value of a partition. */
    String pathInTable(Path file) {
        return folder.relativize(file).toString().replace(":", "%3A");
    }

    private static List<Path> dataFiles(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> Files.isRegularFile(path) && !isHidden(folder.relativize(path)))
                    .sorted()
                    .toList();
        }
    }

    /** The engines' rule, which leaves out checksums, _SUCCESS and unfinished output. */
    private static boolean isHidden(Path relative) {
        for (Path step : relative) {
            String name = step.toString();
            if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
                return true;
            }
        }
        return false;
    }
}
