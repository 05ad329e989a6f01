package dev.sluice.hive.plan;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Reason;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hive.common.util.HiveVersionInfo;
import org.jspecify.annotations.Nullable;

/** Whether this Hive can run a plan that names Sluice's classes. */
public final class Installation {
    /** The adapter rests on Hive's internal classes, so a version is listed only once the tests have run on it. */
    private static final List<String> VERSIONS = Arrays.asList("3.1.3", "4.0.1", "4.1.0", "4.2.0", "4.2.1");

    private static final String REMEDY = "list the Sluice jar in hive.aux.jars.path";

    private Installation() {}

    /** Hive loads such a jar twice, and the plan's classes are then not the reader's. */
    public static void rejectSessionJar(HiveConf hive, String sessionJars) throws SemanticException {
        if (!reachesTasks(hive) && namesThisJar(sessionJars)) {
            throw new SemanticException("Sluice cannot be loaded with ADD JAR: " + REMEDY + ", or SET sluice.mode=off");
        }
    }

    static void requireUsable(HiveConf hive) throws DeclinedException {
        requireTested(HiveVersionInfo.getVersion());
        if (!reachesTasks(hive)) {
            throw new DeclinedException(Reason.UNSUPPORTED_SCAN, "tasks would lack Sluice's classes; " + REMEDY);
        }
    }

    static void requireTested(String version) throws DeclinedException {
        if (!VERSIONS.contains(version)) {
            throw new DeclinedException(Reason.UNSUPPORTED_SCAN, "Hive " + version + " is not one of " + VERSIONS);
        }
    }

    private static boolean reachesTasks(HiveConf hive) {
        return hive.getBoolean("tez.local.mode", false)
                ? Objects.equals(Installation.class.getClassLoader(), Operator.class.getClassLoader())
                : namesThisJar(hive.getAuxJars());
    }

    private static boolean namesThisJar(@Nullable String paths) {
        CodeSource source = Installation.class.getProtectionDomain().getCodeSource();
        if (paths == null || source == null) {
            return false;
        }
        String name = new Path(source.getLocation().getPath()).getName();
        return Arrays.stream(paths.split(",")).anyMatch(path -> ("/" + path.trim()).endsWith("/" + name));
    }
}
