package dev.sluice.presto.connector;

import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.ConnectorHandleResolver;
import com.facebook.presto.spi.ConnectorSplit;
import com.facebook.presto.spi.ConnectorTableHandle;
import com.facebook.presto.spi.ConnectorTableLayoutHandle;
import com.facebook.presto.spi.connector.Connector;
import com.facebook.presto.spi.connector.ConnectorContext;
import com.facebook.presto.spi.connector.ConnectorFactory;
import dev.sluice.presto.handle.SluiceColumn;
import java.util.Map;

/**
 * Lets Presto send a {@link SluiceColumn} to its workers. A factory can name only one class of column, and the real one must
 * name Hive's.
 */
public final class ColumnRegistration implements ConnectorFactory, ConnectorHandleResolver {
    @Override
    public String getName() {
        return SluiceConnectorFactory.NAME + "_columns";
    }

    @Override
    public ConnectorHandleResolver getHandleResolver() {
        return this;
    }

    @Override
    public Connector create(String catalog, Map<String, String> properties, ConnectorContext context) {
        throw new IllegalArgumentException(
                "Catalog " + catalog + " must have connector.name=" + SluiceConnectorFactory.NAME);
    }

    @Override
    public Class<? extends ColumnHandle> getColumnHandleClass() {
        return SluiceColumn.class;
    }

    // Presto takes this exception to mean that there is no such handle.

    @Override
    public Class<? extends ConnectorTableHandle> getTableHandleClass() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Class<? extends ConnectorTableLayoutHandle> getTableLayoutHandleClass() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Class<? extends ConnectorSplit> getSplitClass() {
        throw new UnsupportedOperationException();
    }
}
