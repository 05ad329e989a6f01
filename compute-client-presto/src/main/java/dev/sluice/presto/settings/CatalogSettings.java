package dev.sluice.presto.settings;

import static com.facebook.presto.common.type.DoubleType.DOUBLE;
import static com.facebook.presto.common.type.VarcharType.VARCHAR;

import com.facebook.presto.spi.ConnectorSession;
import com.facebook.presto.spi.PrestoException;
import com.facebook.presto.spi.StandardErrorCode;
import com.facebook.presto.spi.session.PropertyMetadata;
import dev.sluice.client.settings.ClientSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import org.joda.time.DateTimeZone;

/** A catalog's properties: Sluice's own, of which a session may change two, and the rest for Hive. */
public final class CatalogSettings {
    private static final String PREFIX = "sluice.";
    private static final String MODE = "sluice.mode";
    private static final String MAX_SELECTIVITY = "sluice.max-selectivity";

    private final Map<String, String> properties;
    private final ClientSettings defaults;

    /** @throws IllegalArgumentException naming a property of Sluice's that is unknown or malformed */
    public CatalogSettings(Map<String, String> properties) {
        this.properties = new HashMap<>(properties);
        Set<String> known = new TreeSet<>();
        defaults = new ClientSettings("", key -> {
            known.add(key);
            return properties.get(key);
        });
        for (String key : properties.keySet()) {
            if (key.startsWith(PREFIX) && !known.contains(key)) {
                throw new IllegalArgumentException(
                        "Unknown catalog property " + key + ". Sluice knows " + String.join(", ", known));
            }
        }
    }

    public Map<String, String> hiveProperties() {
        Map<String, String> hive = new HashMap<>(properties);
        hive.keySet().removeIf(key -> key.startsWith(PREFIX));
        return hive;
    }

    public List<PropertyMetadata<?>> withSessionProperties(List<PropertyMetadata<?>> hive) {
        List<PropertyMetadata<?>> all = new ArrayList<>(hive);
        all.add(sessionProperty(
                MODE,
                "How readily Sluice pushes work to its agents: auto, always or off",
                VARCHAR,
                String.class,
                defaults.mode().name().toLowerCase(Locale.ROOT)));
        all.add(sessionProperty(
                MAX_SELECTIVITY,
                "Sluice pushes a scan if its output is at most this share of its input",
                DOUBLE,
                Double.class,
                defaults.maxSelectivity()));
        return all;
    }

    public ClientSettings of(ConnectorSession session) {
        Map<String, String> merged = new HashMap<>(properties);
        merged.put(MODE, session.getProperty(sessionName(MODE), String.class));
        merged.put(
                MAX_SELECTIVITY,
                session.getProperty(sessionName(MAX_SELECTIVITY), Double.class).toString());
        return new ClientSettings("", merged::get);
    }

    /** The zone in which Hive's connector reads ORC's timestamps and those in partition names. */
    public DateTimeZone storageZone() {
        return DateTimeZone.forID(
                properties.getOrDefault("hive.time-zone", TimeZone.getDefault().getID()));
    }

    public boolean matchesOrcColumnsByName() {
        return Boolean.parseBoolean(properties.get("hive.orc.use-column-names"));
    }

    /** Presto decodes a value when it is set, so a malformed one is refused then. */
    private static <T> PropertyMetadata<T> sessionProperty(
            String key,
            String description,
            com.facebook.presto.common.type.Type type,
            Class<T> javaType,
            T defaultValue) {
        return new PropertyMetadata<>(
                sessionName(key),
                description,
                type,
                javaType,
                defaultValue,
                false,
                value -> {
                    try {
                        ClientSettings unused =
                                new ClientSettings("", Collections.singletonMap(key, value.toString())::get);
                    } catch (IllegalArgumentException e) {
                        throw new PrestoException(StandardErrorCode.INVALID_SESSION_PROPERTY, e.getMessage(), e);
                    }
                    return javaType.cast(value);
                },
                value -> value);
    }

    private static String sessionName(String key) {
        return key.replace('.', '_').replace('-', '_');
    }
}
