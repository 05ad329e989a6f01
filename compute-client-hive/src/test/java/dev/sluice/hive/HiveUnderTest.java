package dev.sluice.hive;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.testing.Checkout;
import dev.sluice.testing.hive.HiveSession;
import dev.sluice.testing.hive.Session;
import dev.sluice.testing.process.Commands;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The Hive that the adapter is compiled against, in this JVM, or the one that {@code -Dother-hive} names, in another. */
final class HiveUnderTest {
    private static final String OTHER = System.getProperty("other-hive", "");

    static final boolean IS_HIVE_3 = OTHER.startsWith("3.");
    static final String OPENS = "@" + Checkout.resolve("testing/hive/jvm.options");

    private HiveUnderTest() {}

    static Session start(Map<String, String> settings, Path folder) throws IOException {
        if (OTHER.isEmpty()) {
            settings.put("hive.security.authorization.manager", Policies.class.getName());
            return new HiveSession(settings, folder);
        }
        List<String> java = new ArrayList<>();
        // Hive 3 and 4.0 run only on Java 8, and 4.2 only from 21 on.
        if (OTHER.startsWith("4.2.")) {
            java.addAll(List.of(java("SLUICE_JAVA21_HOME"), OPENS));
        } else {
            java.add(java("SLUICE_JAVA8_HOME"));
        }
        String classPath = String.join(
                File.pathSeparator,
                Commands.locationOf(SluiceHook.class).toString(),
                Commands.locationOf(HiveSession.class).toString(),
                Files.readString(Checkout.resolve("testing/other-hive/target/" + OTHER + ".classpath")));
        java.addAll(List.of("-cp", classPath));
        return new RemoteSession(java, settings, folder);
    }

    /** For a test that reaches into Hive's JVM. */
    static void assumeInThisJvm() {
        assumeTrue(OTHER.isEmpty(), "Hive " + OTHER + " runs in another JVM");
    }

    private static String java(String variable) {
        if (System.getenv(variable) == null) {
            throw new IllegalStateException("Hive " + OTHER + " needs " + variable);
        }
        return Path.of(System.getenv(variable), "bin", "java").toString();
    }
}
