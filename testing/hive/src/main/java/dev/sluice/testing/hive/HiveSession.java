package dev.sluice.testing.hive;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Hive's driver and a metastore in memory, with Sluice's hook. A JVM can have one, which belongs to the thread that made it. */
public final class HiveSession implements AutoCloseable {
    private static final List<String> LOCAL_FOLDERS =
            List.of("hadoop.tmp.dir", "hive.exec.local.scratchdir", "hive.downloaded.resources.dir");
    private static final List<String> HDFS_FOLDERS = List.of(
            "hive.metastore.warehouse.dir",
            "hive.exec.scratchdir",
            "hive.user.install.directory",
            "hive.query.results.cache.directory",
            "tez.staging-dir");

    private final HiveConf conf;
    private final SessionState session;

    /** The settings must name HDFS, and say where Tez runs. Local files go into the folder. */
    public HiveSession(Map<String, String> given, Path folder) {
        Map<String, String> settings = settingsIn("/hive-session.properties");
        settings.put("derby.stream.error.file", folder.resolve("derby.log").toString());
        LOCAL_FOLDERS.forEach(key -> settings.put(key, folder.resolve(key).toString()));
        HDFS_FOLDERS.forEach(key -> settings.put(key, given.get("fs.defaultFS") + "/hive/" + key));
        settings.putAll(given);
        // Hive's background threads make settings of their own, from the system properties.
        System.getProperties().putAll(settings);
        conf = new HiveConf();
        settings.forEach(conf::set);
        session = new SessionState(conf);
        session.setIsSilent(true);
        SessionState.start(session);
    }

    /** Reads a properties file from the class path. */
    public static Map<String, String> settingsIn(String resource) {
        Properties listed = new Properties();
        try (InputStream in = HiveSession.class.getResourceAsStream(resource)) {
            listed.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> settings = new HashMap<>();
        listed.stringPropertyNames().forEach(key -> settings.put(key, listed.getProperty(key)));
        return settings;
    }

    /** The settings hold for this statement only. If it fails, so does this, with an IllegalStateException. */
    public Statement run(String sql, Map<String, String> settings) {
        Map<String, String> previous = new HashMap<>();
        settings.keySet().forEach(key -> previous.put(key, conf.get(key)));
        settings.forEach(conf::set);
        try (IDriver driver = DriverFactory.newDriver(conf)) {
            driver.compileAndRespond(sql);
            // The driver lets go of its plan once that has run.
            List<TezTask> tasks = Utilities.getTezTasks(driver.getPlan().getRootTasks());
            driver.run();
            return Statement.collect(driver, tasks);
        } catch (CommandProcessorException | IOException e) {
            throw new IllegalStateException(sql + ": " + e.getMessage(), e);
        } finally {
            settings.keySet().forEach(conf::unset);
            previous.values().removeIf(value -> value == null);
            previous.forEach(conf::set);
        }
    }

    @Override
    public void close() throws IOException {
        session.close();
    }
}
