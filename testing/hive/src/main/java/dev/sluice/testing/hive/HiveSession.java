package dev.sluice.testing.hive;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.common.util.HiveVersionInfo;

/** Hive's driver and a metastore in memory, with Sluice's hook. A JVM can have one, which belongs to the thread that made it. */
public final class HiveSession implements Session {
    private static final String ADD_JAR = "ADD JAR ";
    private static final List<String> LOCAL_FOLDERS =
            Arrays.asList("hadoop.tmp.dir", "hive.exec.local.scratchdir", "hive.downloaded.resources.dir");
    private static final List<String> HDFS_FOLDERS = Arrays.asList(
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
        prepareTransactions();
        session = new SessionState(conf);
        session.setIsSilent(true);
        SessionState.start(session);
        if (conf.getBoolean("tez.local.mode", false)) {
            emptyUploadedJars();
        }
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

    @Override
    public Statement run(String sql, Map<String, String> settings) {
        if (sql.startsWith(ADD_JAR)) {
            session.add_resource(SessionState.ResourceType.JAR, sql.substring(ADD_JAR.length()));
            return run("SHOW DATABASES", settings);
        }
        Map<String, String> previous = new HashMap<>();
        settings.keySet().forEach(key -> previous.put(key, conf.get(key)));
        settings.forEach(conf::set);
        try (IDriver driver = DriverFactory.newDriver(conf)) {
            requireSuccess(driver.compileAndRespond(sql));
            // The driver lets go of its plan once that has run.
            List<TezTask> tasks = Utilities.getTezTasks(rootTasks(driver.getPlan()));
            requireSuccess(driver.run());
            return new Statement(driver, tasks);
        } catch (Exception e) {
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

    /** Tez's local mode has Hive's classes, yet downloads their jar for each task. It checks only the file's time. */
    private void emptyUploadedJars() {
        org.apache.hadoop.fs.Path jars =
                new org.apache.hadoop.fs.Path(conf.get("hive.user.install.directory"), "*/.hiveJars/*");
        try {
            FileSystem files = jars.getFileSystem(conf);
            for (FileStatus jar : files.globStatus(jars)) {
                files.create(jar.getPath(), true).close();
                files.setTimes(jar.getPath(), jar.getModificationTime(), -1);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hive 3 declares another return type. */
    @SuppressWarnings("unchecked")
    private static List<Task<?>> rootTasks(QueryPlan plan) throws ReflectiveOperationException {
        return (List<Task<?>>) QueryPlan.class.getMethod("getRootTasks").invoke(plan);
    }

    /** Hive 4 throws a failure, and Hive 3 returns it. */
    private static void requireSuccess(Object response) throws Exception {
        if (response instanceof Exception
                && (Boolean) response.getClass().getMethod("failed").invoke(response)) {
            throw new Exception(response.toString(), (Exception) response);
        }
    }

    /** Only Hive 3 ships the code that makes the metastore's tables for transactions. */
    private void prepareTransactions() {
        if (HiveVersionInfo.getVersion().startsWith("3.")) {
            try {
                Class.forName("org.apache.hadoop.hive.metastore.txn.TxnDbUtil")
                        .getMethod("prepDb", Configuration.class)
                        .invoke(null, conf);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
