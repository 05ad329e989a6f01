package dev.sluice.agent.settings;

import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Sizes;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** The agent's settings, checked. docs/agent.md describes each. */
public record Settings(
        double cpu, long memory, int port, int httpPort, InetAddress bind, Path hadoopConf, List<PeerRule> peers) {
    private static final long MIN_MEMORY = 64 << 20;
    private static final double MIN_CPU = 0.05;
    private static final int MAX_CPU = 1024;

    private static final Map<String, String> DEFAULTS = new TreeMap<>(Map.of(
            "cpu", "1",
            "memory", "1g",
            "port", String.valueOf(Limits.DEFAULT_PORT),
            "http-port", String.valueOf(Limits.DEFAULT_PORT + 1),
            "bind", "0.0.0.0",
            "hadoop-conf", Objects.requireNonNullElse(System.getenv("HADOOP_CONF_DIR"), "/etc/hadoop/conf"),
            "peers", ""));

    public static Settings load(@Nullable Path file, Map<String, String> overrides) throws StartupException {
        Map<String, String> given = file == null ? new HashMap<>() : read(file);
        given.putAll(overrides);
        for (String name : given.keySet()) {
            if (!DEFAULTS.containsKey(name)) {
                throw new StartupException("unknown setting '" + name + "'; did you mean '" + nearest(name) + "'?");
            }
        }
        DEFAULTS.forEach(given::putIfAbsent);
        return new Settings(
                parse(given, "cpu", Settings::cores),
                parse(given, "memory", Settings::memoryBytes),
                parse(given, "port", Settings::portNumber),
                parse(given, "http-port", Settings::portNumber),
                parse(given, "bind", Settings::address),
                parse(given, "hadoop-conf", Path::of),
                parse(given, "peers", Settings::peerRules));
    }

    private static Map<String, String> read(Path file) throws StartupException {
        Properties properties = new Properties();
        try (Reader reader = new InputStreamReader(
                BOMInputStream.builder()
                        .setInputStream(Files.newInputStream(file))
                        .get(),
                StandardCharsets.UTF_8.newDecoder())) {
            properties.load(reader);
        } catch (CharacterCodingException e) {
            throw new StartupException("the settings file " + file + " is not UTF-8 text");
        } catch (IOException | IllegalArgumentException e) {
            throw new StartupException("cannot read the settings file " + file + " (" + e + ")");
        }
        Map<String, String> values = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> values.put(name, properties.getProperty(name)));
        return values;
    }

    private static String nearest(String name) {
        return DEFAULTS.keySet().stream()
                .min(Comparator.comparing(
                        known -> LevenshteinDistance.getDefaultInstance().apply(name, known)))
                .orElseThrow();
    }

    private static <T> T parse(Map<String, String> values, String name, Function<String, T> parser)
            throws StartupException {
        String text = Objects.requireNonNull(values.get(name)).strip();
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new StartupException("setting '" + name + "' is '" + text + "': " + e.getMessage());
        }
    }

    private static double cores(String text) {
        double cores = text.matches("\\d*\\.?\\d+") ? Double.parseDouble(text) : 0;
        require(cores >= MIN_CPU && cores <= MAX_CPU, "expected a number of cores such as 0.5 or 2, from 0.05 to 1024");
        return cores;
    }

    private static long memoryBytes(String text) {
        long bytes = Sizes.parseBytes(text);
        require(bytes >= MIN_MEMORY, "expected at least 64m");
        return bytes;
    }

    private static int portNumber(String text) {
        int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
        require(port >= 1 && port <= 0xFFFF, "expected a port from 1 to 65535");
        return port;
    }

    private static InetAddress address(String text) {
        require(!text.isEmpty(), "expected an address or name of this host");
        try {
            return InetAddress.getByName(text);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("expected an address or name of this host", e);
        }
    }

    private static List<PeerRule> peerRules(String text) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(text)
                .filter(entry -> !entry.isEmpty())
                .map(PeerRule::parse)
                .toList();
    }

    private static void require(boolean condition, String expectation) {
        if (!condition) {
            throw new IllegalArgumentException(expectation);
        }
    }
}
