package dev.sluice.bench.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.testing.Checkout;
import dev.sluice.testing.process.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
final class ScanCommandIT {
    @TempDir
    Path folder;

    @Test
    void everyFragmentGivesThePeersAnswerInBothFormatsAndThroughAnAgent() throws Exception {
        Path json = folder.resolve("scan.json");
        Path log = folder.resolve("scan.log");
        Path module = Checkout.resolve("benchmarks/scan");
        ProcessBuilder command = new ProcessBuilder(
                Commands.JAVA,
                "-Dsluice.root=" + Checkout.resolve("."),
                "-jar",
                module.resolve("target/sluice-bench-scan.jar").toString(),
                "--scale=0.004",
                "--rounds=1",
                "--warm-up=0",
                "--parts=peers,agent",
                "--files=parquet-snappy,orc-zstd",
                "--out=" + json);
        command.environment().put("SLUICE_DATA", folder.toString());

        int exitCode = command.redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();

        assertThat(exitCode).as(Files.readString(log)).isZero();
        JsonNode report = new ObjectMapper().readTree(json.toFile());
        assertThat(report.findValues("same_result")).hasSize(2 * 2 * 21).allMatch(JsonNode::booleanValue);
    }
}
