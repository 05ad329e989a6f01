package dev.sluice.testing.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Builds command lines, and runs short ones. No shell ever parses them. */
public final class Commands {
    /** The launcher of the running JVM. */
    public static final String JAVA = javaIn(System.getProperty("java.home"));

    /** The JDK for agents and HDFS. A test that holds an engine may itself run on an earlier one. */
    public static final String SLUICE_JAVA_HOME =
            System.getProperty("sluice.java.home", System.getProperty("java.home"));

    private Commands() {}

    public static String javaIn(String home) {
        return Path.of(home, "bin", "java").toString();
    }

    /** The launcher of the JDK that a variable such as JAVA17_HOME names. */
    public static String java(int version) throws IOException {
        String variable = "JAVA" + version + "_HOME";
        String home = System.getenv(variable);
        if (home == null) {
            throw new IOException("This engine needs Java " + version + ". Set " + variable + " to such a JDK.");
        }
        return javaIn(home);
    }

    public static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    public static List<String> join(List<String> first, String... rest) {
        return join(first, List.of(rest));
    }

    /** The jar or folder that a class was loaded from. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs a command to its end, and fails with its output unless it succeeds. */
    public static void run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("`" + String.join(" ", command) + "` failed: " + output.strip());
        }
    }
}
