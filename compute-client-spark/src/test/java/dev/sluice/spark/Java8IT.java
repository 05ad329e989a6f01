package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.testing.Checkout;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Many Spark 3.5 clusters run on Java 8. Spark 4 does not, so its module leaves this class out. */
@ExtendWith(Testbed.Resolver.class)
final class Java8IT {
    private static final String HOME = "JAVA8_HOME";
    private static final int CLASS_FILE_VERSION = 52;

    @Test
    void everyClassInTheJarIsForJava8() throws IOException {
        try (JarFile jar = new JarFile(Submission.JAR.toFile())) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(".class")) {
                    try (DataInputStream header = new DataInputStream(jar.getInputStream(entry))) {
                        // The magic number, then the minor and the major version.
                        assertThat(header.readLong() & 0xFFFF)
                                .as(entry.getName())
                                .isLessThanOrEqualTo(CLASS_FILE_VERSION);
                    }
                }
            }
        }
    }

    @Test
    void worksWithOnlyTheJarAndTheExtension(Testbed testbed, @TempDir Path folder) throws IOException {
        String home = System.getenv().getOrDefault(HOME, "");
        assumeTrue(!home.isEmpty(), "Set " + HOME + " to run this test");
        compileApplication(folder);

        List<String> output = new Submission(testbed, folder)
                .run(List.of(Path.of(home, "bin", "java").toString()));

        assertThat(output).contains("Java: 1.8", Submission.ALL_SERVED);
    }

    /** The build compiles tests for Java 17. */
    private static void compileApplication(Path folder) {
        Path source = Checkout.resolve("compute-client-spark/src/test/java/dev/sluice/spark/SubmittedQuery.java");
        String[] arguments = {
            "--release=8",
            "-proc:none",
            "-cp",
            Submission.classPathWithoutJar(),
            "-d",
            folder.toString(),
            source.toString()
        };
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
