package dev.sluice.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.process.ChildProcess;
import dev.sluice.testing.process.Commands;
import dev.sluice.testing.tables.SharedTable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Executors in JVMs of their own, which get the shipped jar from the driver. {@link ClusterApplication} has the checks. */
@ExtendWith(Testbed.Resolver.class)
final class ExecutorsIT {
    private static final Path JAR = Commands.locationOf(SluiceExtension.class);
    private static final Path TEST_CLASSES = Commands.locationOf(ExecutorsIT.class);

    /** Speculation starts once two of the three tasks have ended. */
    private static final String SETTINGS = """
            spark.sql.extensions dev.sluice.spark.SluiceExtension
            spark.sluice.mode always
            spark.sluice.agent-timeout 30s
            spark.sql.files.maxPartitionBytes 256k
            spark.sql.shuffle.partitions 1
            spark.speculation true
            spark.speculation.quantile 0.75
            spark.speculation.multiplier 2
            spark.speculation.efficiency.enabled false
            spark.locality.wait 0
            spark.executor.heartbeatInterval 1s
            spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
            spark.driver.host 127.0.0.1
            spark.master.rest.enabled false
            spark.ui.enabled false
            """;

    @Test
    void losesAndDoublesNothingWhenTasksAreRetriedOrSpeculated(
            Testbed testbed, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path home) throws IOException {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty() && !List.of(JAR, TEST_CLASSES).contains(Path.of(entry)))
                .collect(joining(File.pathSeparator));
        Path settings = Files.writeString(
                home.resolve("spark-defaults.conf"),
                SETTINGS
                        + "spark.sluice.port %d%nspark.executor.extraClassPath %s"
                                .formatted(testbed.cluster.agentPort(), classPath));
        // This is all that a worker needs of a distribution.
        Files.createFile(home.resolve("RELEASE"));
        Files.createDirectory(home.resolve("jars"));
        String scalaVersion = scala.util.Properties.versionNumberString().replaceFirst("\\.\\d+$", "");

        List<String> command =
                new ArrayList<>(List.of("env", "SPARK_HOME=" + home, "SPARK_SCALA_VERSION=" + scalaVersion));
        command.addAll(List.of(Commands.JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ", -1)));
        command.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--properties-file", settings.toString()));
        command.addAll(List.of("--jars", JAR.toString(), "--class", ClusterApplication.class.getName(), pack(home)));
        command.addAll(List.of(testbed.cluster.uri() + SharedTable.ITEMS.path(), SharedTable.ITEMS.schema()));
        command.add(home.resolve("work").toString());
        Path log = home.resolve("submit.log");
        try (ChildProcess submit = ChildProcess.start("spark-submit", command, log)) {
            submit.awaitSuccess();
        }

        assertThat(Files.readString(log)).contains("Registered executor").doesNotContain("ClassNotFoundException");
    }

    private static String pack(Path folder) {
        String jar = folder.resolve("application.jar").toString();
        int status = ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "--create", "--file", jar, "-C", TEST_CLASSES.toString(), "dev");
        assertThat(status).isZero();
        return jar;
    }
}
