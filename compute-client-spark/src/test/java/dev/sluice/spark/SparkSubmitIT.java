package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The shipped jar, installed the way the manual says. */
@ExtendWith(Testbed.Resolver.class)
final class SparkSubmitIT {
    @Test
    void holdsNoClassOutsideItsOwnPackagesAndNoNativeCode() throws IOException {
        try (JarFile jar = new JarFile(Submission.JAR.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .allMatch(
                            name -> name.matches(
                                    "dev/sluice/.*\\.(class|properties)|META-INF/(MANIFEST.MF|maven/dev.sluice/.*|services/dev.sluice.*)"));
        }
    }

    @Test
    void worksWithOnlyTheJarAndTheExtension(Testbed testbed, @TempDir Path folder) throws IOException {
        assertThat(new Submission(testbed, folder).runOnThisJava()).contains(Submission.ALL_SERVED);
    }

    @Test
    void staysOffOnAnUntestedSparkAndSaysSoOnce(Testbed testbed, @TempDir Path folder) throws IOException {
        // Spark takes its version from the first such file on the class path.
        Files.writeString(folder.resolve("spark-version-info.properties"), "version=4.99.0");

        List<String> output = new Submission(testbed, folder).runOnThisJava();

        assertThat(output).noneMatch(line -> line.startsWith("Units served"));
        assertThat(output)
                .filteredOn(line -> line.contains("Sluice stays off"))
                .singleElement()
                .asString()
                .contains("WARN", "not tested on Spark 4.99.0");
    }
}
