package dev.sluice.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.testing.Checkout;
import dev.sluice.testing.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands as the launcher does, at a tiny size. */
class CommandsIT {
    @TempDir
    Path folder;

    @Test
    void demoRunsAQueryOnTheUsersFilesAndKeepsNoCopy() throws Exception {
        writeNumbers(folder.resolve("own/my [table]/at=12:30/part one.parquet"));
        Files.createDirectories(folder.resolve("own/notes"));
        Files.writeString(folder.resolve("own/notes/readme.txt"), "This is not a Parquet file.");

        String output = succeed(
                "demo", "--data", "own", "--sql", "SELECT `at`, count(*) FROM `my [table]` WHERE n < 70 GROUP BY 1;");

        assertThat(output).contains("Skipped notes", "same result", "1 served", "12:30 | 70", "not from the network");
        assertThat(folder.resolve("kept/demo-of-own-files/cluster/logs")).exists();
        assertThat(folder.resolve("kept/demo-of-own-files/cluster/datanode-0")).doesNotExist();
    }

    @Test
    @Tag("long")
    void benchMeasuresEachLinkFromItsCounters() throws Exception {
        assumeRoot();
        succeed("bench logs --scale 0.02 --queries day --link 250mbit,none --warmups 0 --pairs 1 --out out.json"
                .split(" ", -1));

        JsonNode queries =
                new ObjectMapper().readTree(folder.resolve("out.json").toFile()).get("queries");
        assertThat(queries).extracting(query -> query.get("link").asText()).containsExactly("250mbit", "none");
        assertThat(queries).allSatisfy(query -> {
            assertThat(query.get("same_result").asBoolean()).isTrue();
            assertThat(query.get("units_served").asLong()).isPositive();
            assertThat(query.get("sluice_bytes").asLong())
                    .isPositive()
                    .isLessThan(query.get("stock_bytes").asLong() / 10);
            assertThat(query.get("stock_cpu_ms").asLong()).isPositive();
        });
    }

    /** The namespaces have no names, so they are gone when their processes are. */
    @Test
    void anInterruptedBenchLeavesNoProcess() throws Exception {
        assumeRoot();
        Process bench = start("bench", "logs");
        while (bench.descendants()
                .noneMatch(child -> child.info().commandLine().orElse("").contains("datanode-0"))) {
            assertThat(bench.waitFor(50, TimeUnit.MILLISECONDS)).isFalse();
        }
        List<ProcessHandle> children = bench.descendants().toList();

        bench.destroy();

        for (ProcessHandle child : children) {
            assertThat(child.onExit().get(1, TimeUnit.MINUTES).isAlive()).isFalse();
        }
    }

    private static void assumeRoot() {
        assumeTrue(System.getProperty("user.name").equals("root"), "network namespaces need root");
    }

    private String succeed(String... arguments) throws IOException, InterruptedException {
        Process process = start(arguments);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private Process start(String... arguments) throws IOException {
        String jar =
                Checkout.resolve("benchmarks/harness/target/sluice-bench.jar").toString();
        List<String> java = List.of(Commands.JAVA, "-D" + Checkout.PROPERTY + "=" + Checkout.root(), "-jar", jar);
        ProcessBuilder builder = new ProcessBuilder(Commands.join(java, arguments));
        builder.environment().put("SLUICE_DATA", "kept");
        return builder.directory(folder.toFile()).redirectErrorStream(true).start();
    }

    /** Large enough to be worth pushing. */
    private static void writeNumbers(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        MessageType schema = MessageTypeParser.parseMessageType("message row { required int64 n; }");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new Configuration())
                .withType(schema)
                .build()) {
            for (long number = 0; number < 200_000; number++) {
                writer.write(new SimpleGroup(schema).append("n", number));
            }
        }
    }
}
