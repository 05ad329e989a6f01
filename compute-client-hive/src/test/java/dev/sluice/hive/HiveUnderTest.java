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
import org.apache.hive.common.util.HiveVersionInfo;

/** The Hive that the adapter is compiled against, in this JVM, or the one that {@code -Dother-hive} names, in another. */
final class HiveUnderTest {
    private static final String OTHER = System.getProperty("other-hive", "");

    static final String RELEASE = OTHER.isEmpty() ? HiveVersionInfo.getVersion() : OTHER;
    static final boolean IS_HIVE_3 = OTHER.startsWith("3.");
    private static final String OPENS = "@" + Checkout.resolve("testing/hive/jvm.options");

    private HiveUnderTest() {}

    static Session start(Map<String, String> settings, Path folder) throws IOException {
        if (OTHER.isEmpty()) {
            settings.put("hive.security.authorization.manager", Policies.class.getName());
            return new HiveSession(settings, folder);
        }
        return startInAnotherJvm(List.of(sluiceJar()), settings, folder);
    }

    static Session startWithoutSluice(Map<String, String> settings, Path folder) throws IOException {
        return startInAnotherJvm(List.of(), settings, folder);
    }

    static String sluiceJar() {
        return Commands.locationOf(SluiceHook.class).toString();
    }

    /** For a test that reaches into Hive's JVM. */
    static void assumeInThisJvm() {
        assumeTrue(OTHER.isEmpty(), "Hive " + OTHER + " runs in another JVM");
    }

    private static Session startInAnotherJvm(List<String> jars, Map<String, String> settings, Path folder)
            throws IOException {
        List<String> classPath = new ArrayList<>(jars);
        List<String> java;
        if (OTHER.isEmpty()) {
            classPath.addAll(List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
            classPath.remove(sluiceJar());
            java = List.of(Commands.JAVA, OPENS);
        } else {
            classPath.add(Commands.locationOf(HiveSession.class).toString());
            classPath.add(Files.readString(Checkout.resolve("testing/other-hive/target/" + OTHER + ".classpath")));
            // Hive 3 and 4.0 run only on Java 8, and 4.2 only from 21 on.
            java = OTHER.startsWith("4.2.") ? List.of(Commands.java(21), OPENS) : List.of(Commands.java(8));
        }
        return new RemoteSession(
                Commands.join(java, List.of("-cp", String.join(File.pathSeparator, classPath))), settings, folder);
    }
}
