package dev.sluice.hive;

import dev.sluice.testing.cluster.Cluster;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Hive's driver with a Derby metastore and Tez in local mode, all in this JVM. It belongs to the thread that made it. */
final class EmbeddedHive implements AutoCloseable {
    private static final List<String> LOCAL_FOLDERS =
            List.of("hadoop.tmp.dir", "hive.exec.local.scratchdir", "hive.downloaded.resources.dir");
    private static final List<String> HDFS_FOLDERS = List.of(
            "hive.metastore.warehouse.dir",
            "hive.exec.scratchdir",
            "hive.user.install.directory",
            "hive.query.results.cache.directory",
            "tez.staging-dir");

    final HiveConf conf;
    private final SessionState session;

    EmbeddedHive(Cluster cluster, String folder) throws IOException {
        Properties settings = new Properties();
        try (var defaults = EmbeddedHive.class.getResourceAsStream("/embedded-hive.properties")) {
            settings.load(defaults);
        }
        settings.putAll(cluster.clientSettings());
        settings.put("fs.defaultFS", cluster.uri());
        settings.put("sluice.port", Integer.toString(cluster.agentPort()));
        settings.put("derby.stream.error.file", folder + "/derby.log");
        LOCAL_FOLDERS.forEach(key -> settings.put(key, folder + "/" + key));
        HDFS_FOLDERS.forEach(key -> settings.put(key, cluster.uri() + "/hive/" + key));
        // Hive's background threads make settings of their own, from the system properties.
        System.getProperties().putAll(settings);
        conf = new HiveConf();
        settings.stringPropertyNames().forEach(key -> conf.set(key, settings.getProperty(key)));
        session = new SessionState(conf);
        session.setIsSilent(true);
        SessionState.start(session);
    }

    /** The settings are given as {@code key=value}, and hold for this statement only. */
    Run run(String sql, String... settings) {
        Map<String, String> previous = new HashMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (!previous.containsKey(parts[0])) {
                previous.put(parts[0], conf.get(parts[0]));
            }
            conf.set(parts[0], parts[1]);
        }
        try (IDriver driver = DriverFactory.newDriver(conf)) {
            driver.compileAndRespond(sql);
            // The driver lets go of its plan once that has run.
            List<TezTask> tasks = Utilities.getTezTasks(driver.getPlan().getRootTasks());
            driver.run();
            return Run.collect(driver, tasks);
        } catch (CommandProcessorException | IOException e) {
            throw new IllegalStateException(sql + ": " + e.getMessage(), e);
        } finally {
            previous.forEach((key, value) -> {
                if (value == null) {
                    conf.unset(key);
                } else {
                    conf.set(key, value);
                }
            });
        }
    }

    Run runStock(String sql, String... settings) {
        return run(
                sql,
                Stream.concat(Stream.of(settings), Stream.of("sluice.mode=off")).toArray(String[]::new));
    }

    /** Runs the query with and without Sluice, and asserts that the rows are the same, in any order. */
    Run compare(String sql, String... settings) {
        return run(sql, settings).assertSameAs(runStock(sql, settings), false);
    }

    String explain(String sql, String... settings) {
        return run("EXPLAIN " + sql, settings).text();
    }

    @Override
    public void close() throws IOException {
        session.close();
    }
}
