package dev.sluice.spark;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The jars, and the minor versions of Spark on which each has passed the shared cases. Linking is not enough: a new minor
 * version may plan or evaluate differently behind the same signatures.
 */
final class SupportedVersions {
    private static final List<SupportedVersions> JARS = Arrays.asList(
            new SupportedVersions("sluice-spark-3.5", "2.12", "3.5"),
            new SupportedVersions("sluice-spark-4", "2.13", "4.0", "4.1", "4.3"));

    private final String jar;
    private final String scala;
    private final List<String> sparks;

    private SupportedVersions(String jar, String scala, String... sparks) {
        this.jar = jar;
        this.scala = scala;
        this.sparks = Arrays.asList(sparks);
    }

    /** Why the jar built for one Scala version must stay off under this Spark and Scala, and what to do about it. */
    static Optional<String> objection(String scalaOfJar, String spark, String scala) {
        String running = "Spark " + spark + " with Scala " + scala;
        for (SupportedVersions fitting : JARS) {
            if (isOf(scala, fitting.scala) && fitting.sparks.stream().anyMatch(minor -> isOf(spark, minor))) {
                return fitting.scala.equals(scalaOfJar)
                        ? Optional.empty()
                        : Optional.of("this jar is not the one for " + running + ". Replace it with " + fitting.jar);
            }
        }
        String[] supported = JARS.stream().map(SupportedVersions::describe).toArray(String[]::new);
        return Optional.of("it is not tested on " + running + ". Use a Sluice release that is, or one of these: "
                + String.join("; ", supported));
    }

    /** Whatever follows the minor version is a patch level or a vendor's suffix. */
    private static boolean isOf(String version, String minor) {
        return version.startsWith(minor)
                && (version.length() == minor.length() || !Character.isDigit(version.charAt(minor.length())));
    }

    private String describe() {
        return "Spark " + String.join(", ", sparks) + " with Scala " + scala + " and " + jar;
    }
}
