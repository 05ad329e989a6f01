package dev.sluice.bench.network;

import dev.sluice.bench.BenchException;
import dev.sluice.testing.Checkout;
import dev.sluice.testing.process.Commands;
import dev.sluice.testing.process.Tether;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Moves the harness, and with it the engine, into a network namespace of its own. The machine's network is never
 * touched. The namespace has no name, so the kernel removes it with its last process.
 */
public final class Isolation {
    private static final String PROPERTY = "sluice.isolated";

    private Isolation() {}

    public static boolean isInside() {
        return Boolean.getBoolean(PROPERTY);
    }

    /** Runs this program again in a new namespace and on two cores, which all its children inherit. Returns its exit status. */
    public static int rerunInside(List<String> arguments) throws IOException {
        Path self = Path.of("/proc/self");
        if (!Files.exists(self) || !Files.getAttribute(self, "unix:uid").equals(0)) {
            throw new BenchException("bench needs root on Linux, to make network namespaces and shape their link."
                    + " Run it with sudo, or try ./sluice demo, which needs neither.");
        }
        List<String> command = List.of(
                "taskset",
                "--cpu-list",
                firstTwoCores(self),
                "unshare",
                "--net",
                Commands.JAVA,
                "-D" + PROPERTY + "=true",
                "-D" + Checkout.PROPERTY + "=" + Checkout.root(),
                "-jar",
                Commands.locationOf(Isolation.class).toString());
        Process inside = new ProcessBuilder(Commands.join(command, arguments))
                .inheritIO()
                .start();
        Tether.attach(inside);
        return inside.onExit().join().exitValue();
    }

    private static String firstTwoCores(Path self) throws IOException {
        String label = "Cpus_allowed:";
        String hexadecimal = Files.readAllLines(self.resolve("status")).stream()
                .filter(line -> line.startsWith(label))
                .map(line -> line.substring(label.length()).strip().replace(",", ""))
                .findFirst()
                .orElseThrow();
        BigInteger allowed = new BigInteger(hexadecimal, 16);
        return IntStream.range(0, allowed.bitLength())
                .filter(allowed::testBit)
                .limit(2)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(","));
    }
}
