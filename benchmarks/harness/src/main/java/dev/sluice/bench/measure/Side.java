package dev.sluice.bench.measure;

import dev.sluice.testing.cluster.AgentSet;
import java.util.HashMap;
import java.util.Map;

/** One of the ways of running a query that are compared with each other, as the client settings that select it. */
public record Side(String name, Map<String, String> settings) {
    private static final String MODE = "sluice.mode";

    public static final Side STOCK = new Side("stock", Map.of(MODE, "off"));
    /** Stock again. Its distance from {@link #STOCK} shows the noise. */
    public static final Side CONTROL = new Side("control", STOCK.settings);

    public static Side of(String name, String mode, AgentSet agents) {
        return new Side(name, Map.of(MODE, mode, "sluice.port", Integer.toString(agents.port())));
    }

    public Side with(String key, String value) {
        Map<String, String> more = new HashMap<>(settings);
        more.put(key, value);
        return new Side(name, more);
    }

    public boolean isStock() {
        return settings.equals(STOCK.settings);
    }
}
