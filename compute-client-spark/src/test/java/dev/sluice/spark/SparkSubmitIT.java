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
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The shipped jar, installed the way the manual says. */
@ExtendWith(Testbed.Resolver.class)
final class SparkSubmitIT {
    private static final Path JAR = Commands.locationOf(SluiceExtension.class);
    private static final String FILTER = "quantity = 7 AND id < 5000";

    @Test
    void holdsNoClassOutsideItsOwnPackagesAndNoNativeCode() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .allMatch(
                            name -> name.matches(
                                    "dev/sluice/.*\\.(class|properties)|META-INF/(MANIFEST.MF|maven/dev.sluice/.*|services/dev.sluice.*)"));
        }
    }

    @Test
    void worksWithOnlyTheJarAndTheExtension(Testbed testbed, @TempDir Path folder) throws IOException {
        // The agents' port is not the default here, and the cluster's own defaults say so.
        Path defaults = Files.writeString(
                folder.resolve("spark-defaults.conf"),
                "spark.ui.enabled false\nspark.sluice.agent-timeout 30s\nspark.sluice.min-scan-size 0\nspark.sluice.port "
                        + testbed.cluster.agentPort());
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty() && !Path.of(entry).equals(JAR))
                .collect(joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(Commands.JAVA, "-XX:TieredStopAtLevel=1", "-cp", classPath));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ", -1)));
        command.addAll(List.of("-Dlog4j2.configurationFile=org/apache/spark/log4j2-defaults.properties"));
        command.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--master", "local[1]"));
        command.addAll(List.of("--properties-file", defaults.toString(), "--class", Application.class.getName()));
        command.addAll(List.of("--jars", JAR.toString()));
        command.addAll(List.of("--conf", "spark.sql.extensions=dev.sluice.spark.SluiceExtension"));
        command.addAll(List.of("spark-internal", testbed.cluster.uri() + SharedTable.ITEMS.path(), FILTER));

        Path log = folder.resolve("submit.log");
        try (ChildProcess submit = ChildProcess.start("spark-submit", command, log)) {
            submit.awaitSuccess();
        }

        int rows = testbed.session()
                .runStock("SELECT id FROM items WHERE " + FILTER)
                .result()
                .rows()
                .size();
        assertThat(Files.readAllLines(log)).contains("SluiceScan: " + rows + " rows, 12 units served");
    }

    /** Names no class of Sluice's, since only Spark's own class loader has the jar. */
    public static final class Application {
        private Application() {}

        public static void main(String[] arguments) {
            SparkSession spark = SparkSession.builder().getOrCreate();
            Dataset<Row> query =
                    spark.read().parquet(arguments[0]).where(arguments[1]).select("id");
            int rows = query.collectAsList().size();
            SparkPlan top = query.queryExecution().executedPlan();
            long served = top.metrics().apply("unitsServed").value();
            System.out.println(top.nodeName() + ": " + rows + " rows, " + served + " units served");
            spark.stop();
        }
    }
}
