package dev.sluice.bench.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.testing.Checkout;
import dev.sluice.testing.process.ChildProcess;
import dev.sluice.testing.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** What Tez's local mode cannot show: tasks in other JVMs, which get the jar from hive.aux.jars.path, and pruning at run time. */
@Tag("long")
class YarnIT {
    @Test
    void aJoinStillPrunesPartitions(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "namespaces need root");
        Path module = Checkout.resolve("benchmarks/hive");
        Path file = folder.resolve("findings");
        List<String> command = List.of(
                "unshare",
                "--net",
                "--pid",
                "--mount-proc",
                "--kill-child",
                "sh",
                "-c",
                "ip link set lo up && exec \"$@\"",
                "sh",
                Commands.JAVA,
                "@" + module.resolve("jvm.options"),
                "-D" + Checkout.PROPERTY + "=" + Checkout.root(),
                "-Dsluice.java.home=" + Commands.SLUICE_JAVA_HOME,
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                module.resolve("target/runner.jar") + ":" + module.resolve("target/test-classes"),
                PrunedJoin.class.getName(),
                file.toString());
        ChildProcess.start("Hive on YARN", command, folder.resolve("log")).awaitSuccess();

        Properties found = new Properties();
        try (var lines = Files.newBufferedReader(file)) {
            found.load(lines);
        }
        assertThat(found)
                .containsEntry("difference", "")
                .containsEntry("handedBack", "{}")
                .doesNotContainEntry("rows", "0");
        assertThat(Long.parseLong(found.getProperty("servedWithPruning")))
                .isPositive()
                .isLessThan(Long.parseLong(found.getProperty("servedWithout")));
    }
}
