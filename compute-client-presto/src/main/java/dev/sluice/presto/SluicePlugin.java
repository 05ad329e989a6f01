package dev.sluice.presto;

import static java.util.Arrays.asList;

import com.facebook.presto.spi.Plugin;
import com.facebook.presto.spi.connector.ConnectorFactory;
import dev.sluice.presto.connector.ColumnRegistration;
import dev.sluice.presto.connector.SluiceConnectorFactory;
import dev.sluice.presto.version.DecimalAverage;
import java.util.Collections;
import java.util.Set;

/** Offers the connector {@code sluice_hive}. The jar goes into the folder of Presto's Hive plugin, whose classes it uses. */
public final class SluicePlugin implements Plugin {
    @Override
    public Iterable<ConnectorFactory> getConnectorFactories() {
        return asList(new SluiceConnectorFactory(), new ColumnRegistration());
    }

    @Override
    public Set<Class<?>> getFunctions() {
        return Collections.singleton(DecimalAverage.class);
    }
}
