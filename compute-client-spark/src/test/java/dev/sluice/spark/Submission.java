package dev.sluice.spark;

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
import java.util.stream.Collectors;
import org.apache.spark.launcher.JavaModuleOptions;

/** Runs {@link SubmittedQuery} in a JVM of its own, with the shipped jar installed the way the manual says. */
record Submission(Testbed testbed, Path folder) {
    static final Path JAR = Commands.locationOf(SluiceExtension.class);
    static final String ALL_SERVED = "Units served: 12";

    private static final String QUERY = "SELECT id, note, amount FROM items WHERE quantity = 7 AND id < 5000";

    List<String> runOnThisJava() throws IOException {
        return run(Commands.join(
                List.of(Commands.JAVA), JavaModuleOptions.defaultModuleOptions().split(" ", -1)));
    }

    /** Returns the output, having checked that its rows are stock Spark's. The folder leads the class path. */
    List<String> run(List<String> java) throws IOException {
        // The agents' port is not the default here, and the cluster's own defaults say so.
        Path defaults = Files.writeString(
                folder.resolve("spark-defaults.conf"),
                "spark.ui.enabled false\nspark.sluice.agent-timeout 30s\nspark.sluice.min-scan-size 0\nspark.sluice.port "
                        + testbed.cluster.agentPort());
        List<String> command = new ArrayList<>(java);
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", folder + File.pathSeparator + classPathWithoutJar()));
        command.addAll(List.of("-Dlog4j2.configurationFile=org/apache/spark/log4j2-defaults.properties"));
        command.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--master", "local[1]"));
        command.addAll(List.of("--properties-file", defaults.toString(), "--class", SubmittedQuery.class.getName()));
        command.addAll(List.of("--jars", JAR.toString()));
        command.addAll(List.of("--conf", "spark.sql.extensions=dev.sluice.spark.SluiceExtension"));
        command.addAll(List.of("spark-internal", testbed.cluster.uri() + SharedTable.ITEMS.path(), QUERY));

        Path log = folder.resolve("submit.log");
        try (ChildProcess submit = ChildProcess.start("spark-submit", command, log)) {
            submit.awaitSuccess();
        }

        List<String> output = Files.readAllLines(log);
        assertThat(output.stream().filter(line -> line.startsWith("Row: ")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(stockRows());
        return output;
    }

    static String classPathWithoutJar() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty() && !Path.of(entry).equals(JAR))
                .collect(Collectors.joining(File.pathSeparator));
    }

    private List<String> stockRows() {
        return testbed.session("spark.sluice.mode", "off").spark().sql(QUERY).collectAsList().stream()
                .map(row -> "Row: " + row.mkString(", "))
                .toList();
    }
}
