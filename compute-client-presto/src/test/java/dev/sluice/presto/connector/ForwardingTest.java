package dev.sluice.presto.connector;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.facebook.presto.common.predicate.Domain;
import com.facebook.presto.common.predicate.TupleDomain;
import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.Constraint;
import com.facebook.presto.spi.PrestoException;
import com.facebook.presto.spi.connector.Connector;
import com.facebook.presto.spi.connector.ConnectorContext;
import com.facebook.presto.spi.connector.ConnectorMetadata;
import dev.sluice.presto.handle.SluiceColumn;
import dev.sluice.presto.settings.CatalogSettings;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ForwardingTest {
    private static final SluiceColumn OURS = new SluiceColumn("$sluice_0", BIGINT, 0, SluiceColumn.Raw.ONE, null, null);

    /** Thrown by the delegate, so that a test sees which method a call reached. */
    private static final class Reached extends RuntimeException {
        final transient Method method;

        Reached(Method method) {
            this.method = method;
        }
    }

    @Test
    void everyMethodOfTheMetadataReachesHive() {
        assertForwards(SluiceConnector.metadata(delegate(ConnectorMetadata.class)), ConnectorMetadata.class);
    }

    @Test
    void everyMethodOfTheConnectorReachesHive() {
        assertForwards(
                SluiceConnector.around(
                        delegate(Connector.class), new CatalogSettings(Map.of()), null, new ConnectorContext() {}),
                Connector.class);
    }

    @Test
    void aCallThatCarriesOneOfOurColumnsIsRefused() {
        ConnectorMetadata metadata = SluiceConnector.metadata(delegate(ConnectorMetadata.class));
        TupleDomain<ColumnHandle> domain = TupleDomain.withColumnDomains(Map.of(OURS, Domain.singleValue(BIGINT, 1L)));

        for (Runnable call : List.<Runnable>of(
                () -> metadata.dropColumn(null, null, OURS),
                () -> metadata.beginUpdate(null, null, List.of(OURS)),
                () -> metadata.getTableLayoutForConstraint(null, null, new Constraint<>(domain), Optional.empty()),
                () -> metadata.getTableLayoutForConstraint(
                        null, null, Constraint.alwaysTrue(), Optional.of(Set.of(OURS))))) {
            assertThatThrownBy(call::run).isInstanceOf(PrestoException.class).hasMessageContaining("sluice_mode");
        }
    }

    private static <T> void assertForwards(T wrapper, Class<T> type) {
        for (Method method : type.getMethods()) {
            if (!Modifier.isStatic(method.getModifiers())) {
                Object[] arguments = Stream.of(method.getParameterTypes())
                        .map(parameter ->
                                parameter == List.class ? List.of() : Array.get(Array.newInstance(parameter, 1), 0))
                        .toArray();
                Throwable thrown = assertThrows(
                                InvocationTargetException.class,
                                () -> method.invoke(wrapper, arguments),
                                method.toString())
                        .getCause();
                assertThat(thrown)
                        .as(method.toString())
                        .isInstanceOfSatisfying(
                                Reached.class,
                                reached -> assertThat(reached.method).isEqualTo(method));
            }
        }
    }

    private static <T> T delegate(Class<T> type) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    throw new Reached(method);
                }));
    }
}
