package dev.sluice.testing.hdfs;

import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;

/** Reads a Hadoop configuration folder. */
public final class Sites {
    private Sites() {}

    public static Configuration load(Path folder) {
        Configuration configuration = new HdfsConfiguration();
        for (String site : new String[] {"core-site.xml", "hdfs-site.xml"}) {
            configuration.addResource(
                    new org.apache.hadoop.fs.Path(folder.resolve(site).toUri()));
        }
        return configuration;
    }
}
