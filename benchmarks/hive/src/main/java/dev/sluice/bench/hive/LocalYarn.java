package dev.sluice.bench.hive;

import dev.sluice.testing.hive.HiveSession;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.LocalDirsHandlerService;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.nodemanager.ResourceView;
import org.apache.hadoop.yarn.server.nodemanager.webapp.WebServer;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.security.ApplicationACLsManager;

/**
 * YARN's two daemons in this JVM, without their web pages. Tez's local mode would not do: Hive can run only one task at a
 * time in it. They and Tez listen on fixed ports and wildcard addresses, so they need a network namespace of their own.
 */
final class LocalYarn {
    private LocalYarn() {}

    /** Returns what clients must be told. Containers get the class path, and their files and logs go into the folder. */
    static Map<String, String> start(Map<String, String> hadoopSettings, String classPath, Path folder) {
        Map<String, String> settings = HiveSession.settingsIn("/local-yarn.properties");
        settings.putAll(hadoopSettings);
        settings.put(
                YarnConfiguration.NM_LOCAL_DIRS, folder.resolve("yarn-files").toString());
        settings.put(YarnConfiguration.NM_LOG_DIRS, folder.resolve("yarn-logs").toString());
        settings.put(YarnConfiguration.YARN_APPLICATION_CLASSPATH, classPath);
        settings.put(YarnConfiguration.NM_ADMIN_USER_ENV, "JAVA_HOME=" + System.getProperty("java.home"));
        DefaultMetricsSystem.setMiniClusterMode(true);
        start(resourceManager(), settings);
        start(nodeManager(), settings);
        return settings;
    }

    private static void start(Service daemon, Map<String, String> settings) {
        YarnConfiguration configuration = new YarnConfiguration();
        settings.forEach(configuration::set);
        daemon.init(configuration);
        daemon.start();
    }

    private static ResourceManager resourceManager() {
        return new ResourceManager() {
            @Override
            protected void startWepApp() {}
        };
    }

    private static NodeManager nodeManager() {
        return new NodeManager() {
            @Override
            protected WebServer createWebServer(
                    Context context,
                    ResourceView resources,
                    ApplicationACLsManager access,
                    LocalDirsHandlerService folders) {
                return new WebServer(context, resources, access, folders) {
                    @Override
                    protected void serviceStart() {}
                };
            }
        };
    }
}
