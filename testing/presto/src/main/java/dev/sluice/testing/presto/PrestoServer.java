package dev.sluice.testing.presto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.testing.Checkout;
import dev.sluice.testing.Folders;
import dev.sluice.testing.process.ChildProcess;
import dev.sluice.testing.process.Commands;
import dev.sluice.testing.process.Ports;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An unmodified Presto server of one node on Java 8, with the shipped Sluice jar in the folder of its Hive plugin. Presto
 * listens on every address, so the caller must be in a network namespace of its own.
 */
public final class PrestoServer implements AutoCloseable {
    /** Names an unpacked distribution of Presto to run in place of the files that the build lays out. */
    public static final String HOME_PROPERTY = "sluice.presto.home";

    private static final String PROBE = "probe";

    private final Path folder;
    private final int port;
    private final ChildProcess process;

    /**
     * @param folder for its settings and log, and what it had before is replaced
     * @param catalogs the properties of each catalog, by its name
     */
    public PrestoServer(
            Path folder,
            List<String> jvmOptions,
            Map<String, String> settings,
            Map<String, Map<String, String>> catalogs)
            throws IOException {
        this.folder = folder.toAbsolutePath();
        port = Ports.free();
        Folders.delete(folder);
        Path home = Path.of(System.getProperty(
                HOME_PROPERTY,
                Checkout.resolve("testing/presto-server/target/presto").toString()));
        installPlugin(home.resolve("plugin/hive-hadoop2"));
        writeSettings(settings, catalogs);
        List<String> command = new ArrayList<>(
                List.of(Commands.java(8), "-Djdk.attach.allowAttachSelf=true", "-Dfile.encoding=UTF-8"));
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "-Djava.io.tmpdir=" + Files.createDirectories(this.folder.resolve("tmp")),
                "-Dconfig=" + this.folder.resolve("config.properties"),
                "-cp",
                home.resolve("lib/*").toString(),
                "com.facebook.presto.server.PrestoServer"));
        process = ChildProcess.start("Presto", command, log());
        try {
            process.awaitReady(this::hasStarted, List.of());
            // The node offers its catalogs some seconds later. Until then Presto finds no place for a bucket.
            String bucketed = "CREATE TABLE probe WITH (bucketed_by = ARRAY['x'], bucket_count = 1) AS SELECT 1 AS x";
            process.awaitReady(() -> client().in(PROBE, PROBE).run(bucketed).error() == null, List.of());
        } catch (IOException | RuntimeException e) {
            process.close();
            throw e;
        }
    }

    public PrestoClient client() {
        return new PrestoClient(URI.create("http://127.0.0.1:" + port));
    }

    public Path log() {
        return folder.resolve("server.log");
    }

    @Override
    public void close() {
        process.close();
    }

    private void installPlugin(Path stock) throws IOException {
        Path plugin = Files.createDirectories(folder.resolve("plugin/hive-hadoop2"));
        Path built = Checkout.resolve("compute-client-presto/target");
        try (Stream<Path> stockJars = Files.list(stock);
                Stream<Path> builtFiles = Files.list(built)) {
            Stream<Path> adapter =
                    builtFiles.filter(file -> file.getFileName().toString().matches("sluice-presto-.*\\.jar"));
            for (Path jar : Stream.concat(stockJars, adapter).toList()) {
                Files.createSymbolicLink(plugin.resolve(jar.getFileName()), jar.toAbsolutePath());
            }
        }
    }

    private void writeSettings(Map<String, String> settings, Map<String, Map<String, String>> catalogs)
            throws IOException {
        Map<String, String> all = new TreeMap<>(Map.of(
                "coordinator", "true",
                "node-scheduler.include-coordinator", "true",
                "node.environment", "sluice",
                "node.internal-address", "127.0.0.1",
                "http-server.http.port", Integer.toString(port),
                "http-server.log.enabled", "false",
                "discovery-server.enabled", "true",
                "discovery.uri", "http://127.0.0.1:" + port,
                "plugin.dir", folder.resolve("plugin").toString(),
                "catalog.config-dir", folder.resolve("catalog").toString()));
        all.putAll(settings);
        write(folder.resolve("config.properties"), all);
        Map<String, String> probe = new TreeMap<>(new FileMetastore(folder.resolve(PROBE), PROBE).catalogProperties());
        probe.put("connector.name", "hive-hadoop2");
        probe.put("hive.temporary-staging-directory-enabled", "false");
        write(folder.resolve("catalog/" + PROBE + ".properties"), probe);
        for (Map.Entry<String, Map<String, String>> catalog : catalogs.entrySet()) {
            write(folder.resolve("catalog/" + catalog.getKey() + ".properties"), catalog.getValue());
        }
    }

    private boolean hasStarted() {
        try {
            return new String(Files.readAllBytes(log()), UTF_8).contains("SERVER STARTED");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(Path file, Map<String, String> values) throws IOException {
        Files.createDirectories(file.getParent());
        Properties properties = new Properties();
        properties.putAll(values);
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
    }
}
