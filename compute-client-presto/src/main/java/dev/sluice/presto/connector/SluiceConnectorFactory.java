package dev.sluice.presto.connector;

import com.facebook.presto.hive.HiveConnectorFactory;
import com.facebook.presto.hive.HiveHandleResolver;
import com.facebook.presto.spi.ConnectorHandleResolver;
import com.facebook.presto.spi.connector.Connector;
import com.facebook.presto.spi.connector.ConnectorContext;
import com.facebook.presto.spi.connector.ConnectorFactory;
import dev.sluice.presto.read.HiveFiles;
import dev.sluice.presto.settings.CatalogSettings;
import dev.sluice.presto.version.PrestoVersion;
import java.util.Map;
import java.util.Optional;

/** Makes Presto's own Hive connector from the catalog's other properties, and puts Sluice around it. */
public final class SluiceConnectorFactory implements ConnectorFactory {
    static final String NAME = "sluice_hive";

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public ConnectorHandleResolver getHandleResolver() {
        return new HiveHandleResolver();
    }

    @Override
    public Connector create(String catalog, Map<String, String> properties, ConnectorContext context) {
        PrestoVersion.requireSupported();
        CatalogSettings settings = new CatalogSettings(properties);
        Connector hive = new HiveConnectorFactory(NAME, getClass().getClassLoader(), Optional.empty())
                .create(catalog, settings.hiveProperties(), context);
        HiveFiles files = new HiveFiles(PrestoVersion.hdfsOf(hive.getPageSourceProvider()), settings);
        return SluiceConnector.around(hive, settings, files, context);
    }
}
