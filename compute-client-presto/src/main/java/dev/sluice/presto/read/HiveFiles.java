package dev.sluice.presto.read;

import com.facebook.presto.cache.CachingFileSystem;
import com.facebook.presto.hive.HdfsContext;
import com.facebook.presto.hive.HdfsEnvironment;
import com.facebook.presto.hive.HiveCommonSessionProperties;
import com.facebook.presto.hive.HiveSplit;
import com.facebook.presto.hive.HiveTableLayoutHandle;
import com.facebook.presto.spi.ConnectorSession;
import com.facebook.presto.spi.classloader.ThreadContextClassLoader;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.blocks.hadoop.HadoopBlockSource;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.presto.settings.CatalogSettings;
import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Matching;
import dev.sluice.protocol.PlainReading;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Zones;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.HadoopExtendedFileSystem;
import org.apache.hadoop.fs.Path;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;

/** How one catalog's stock connector reaches its files and reads them, so that agents do the same. */
public final class HiveFiles {
    private final HdfsEnvironment hdfs;
    private final DateTimeZone storageZone;
    private final boolean orcByName;

    public HiveFiles(HdfsEnvironment hdfs, CatalogSettings settings) {
        this.hdfs = hdfs;
        storageZone = settings.storageZone();
        orcByName = settings.matchesOrcColumnsByName();
    }

    public static URI uri(String path) {
        return new Path(path).toUri();
    }

    public DateTimeZone storageZone() {
        return storageZone;
    }

    public PushedScan scan(
            Fragment fragment,
            StoredFormat format,
            ConnectorSession session,
            HiveTableLayoutHandle layout,
            ClientSettings settings) {
        Matching orc = orcByName ? Matching.MATCHING_BY_POSITION_IF_UNNAMED : Matching.MATCHING_BY_POSITION;
        Matching parquet = HiveCommonSessionProperties.isUseParquetColumnNames(session)
                ? Matching.MATCHING_BY_NAME
                : Matching.MATCHING_BY_POSITION;
        long orcEpoch = TimeUnit.MILLISECONDS.toSeconds(
                new DateTime(Zones.ORC_EPOCH.getYear(), 1, 1, 0, 0, storageZone).getMillis());
        ReadOptions options = ReadOptions.newBuilder()
                .setMatching(format == StoredFormat.ORC ? orc : parquet)
                .setEarlyDates(EarlyDates.EARLY_DATES_HAND_BACK)
                .setBasicTypesOnly(true)
                .setPlainReading(PlainReading.newBuilder().setOrcEpochSecond(orcEpoch))
                .build();
        return new PushedScan(
                fragment.toBuilder().setReadOptions(options).build(),
                format.format,
                format.anchor,
                settings,
                session.getUser() + " " + layout.getTablePath());
    }

    /** Asks the NameNode as the user that the stock connector would read the split as. */
    public BlockSource blocks(ConnectorSession session, HiveTableLayoutHandle layout, HiveSplit split)
            throws IOException {
        HdfsContext context =
                new HdfsContext(session, split.getDatabase(), split.getTable(), layout.getTablePath(), false);
        try (ThreadContextClassLoader ignored = new ThreadContextClassLoader(HiveFiles.class.getClassLoader())) {
            Configuration configuration =
                    hdfs.getConfiguration(context, new Path(split.getFileSplit().getPath()));
            return new HadoopBlockSource(configuration, path -> fileSystem(session.getUser(), path, configuration));
        }
    }

    private FileSystem fileSystem(String user, Path path, Configuration configuration) throws IOException {
        try (ThreadContextClassLoader ignored = new ThreadContextClassLoader(HiveFiles.class.getClassLoader())) {
            FileSystem wrapped = hdfs.getFileSystem(user, path, configuration);
            FileSystem uncached =
                    wrapped instanceof CachingFileSystem ? ((CachingFileSystem) wrapped).getDataTier() : wrapped;
            return uncached instanceof HadoopExtendedFileSystem
                    ? ((HadoopExtendedFileSystem) uncached).getRawFileSystem()
                    : uncached;
        }
    }
}
