package dev.sluice.spark;

import static dev.sluice.spark.SupportedVersions.objection;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SupportedVersionsTest {
    @ParameterizedTest
    @CsvSource({
        "2.12, 3.5.0, 2.12.18",
        "2.12, 3.5.10, 2.12.18",
        "2.12, 3.5.1-amzn-0, 2.12.17",
        "2.12, 3.5.0.7.2.18.0-641, 2.12.18",
        "2.12, 3.5-vendor, 2.12.15-bin-db2",
        "2.13, 4.1.0-SNAPSHOT, 2.13.17",
        "2.13, 4.3, 2.13.18"
    })
    void acceptsATestedMinorVersionWithAnySuffix(String scalaOfJar, String spark, String scala) {
        assertThat(objection(scalaOfJar, spark, scala)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "2.12, 3.4.4, 2.12.17",
        "2.12, 3.50.0, 2.12.18",
        "2.12, 13.5.0, 2.12.18",
        "2.12, 3.3.2.3.5.7190.0-1, 2.12.15",
        "2.12, 3.5.10, 2.13.8",
        "2.13, 3.5.10, 2.13.8",
        "2.13, 4.4.0, 2.13.18",
        "2.13, 4.10.0, 2.13.18",
        "2.13, 5.0.0-preview1, 2.13.18",
        "2.13, <unknown>, 2.13.18",
        "2.13, '', ''"
    })
    void listsWhatIsTestedToAnyOther(String scalaOfJar, String spark, String scala) {
        assertThat(objection(scalaOfJar, spark, scala).orElseThrow())
                .contains("not tested on Spark " + spark + " with Scala " + scala)
                .contains("Spark 3.5 with Scala 2.12 and sluice-spark-3.5", "with Scala 2.13 and sluice-spark-4");
    }

    @ParameterizedTest
    @CsvSource({"2.13, 3.5.1-amzn-0, 2.12.18, sluice-spark-3.5", "2.12, 4.1.4, 2.13.17, sluice-spark-4"})
    void namesTheRightJar(String scalaOfJar, String spark, String scala, String jar) {
        assertThat(objection(scalaOfJar, spark, scala).orElseThrow()).endsWith("Replace it with " + jar);
    }
}
