package dev.sluice.spark.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.ReaderZone;
import dev.sluice.protocol.Shifts;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Zones;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;

/** What Spark's readers take from time zones when they read a timestamp. */
public final class TimeZones {
    private TimeZones() {}

    /** Adds the default zone of this JVM, so it is for the task to call: executors need not share the driver's. */
    public static Fragment withReaderZone(Fragment fragment) {
        if (fragment.getColumnsList().stream()
                .noneMatch(column -> column.getType().equals(Types.TIMESTAMP))) {
            return fragment;
        }
        ReaderZone zone;
        try {
            zone = Zones.describe(TimeZone.getDefault());
        } catch (DateTimeException e) {
            // A zone of the application's own making. Agents hand back whatever depends on it.
            return fragment;
        }
        ReadOptions.Builder options = fragment.getReadOptions().toBuilder().setReaderZone(zone);
        addHybridTimestamps(zone.getId(), options);
        return fragment.toBuilder().setReadOptions(options).build();
    }

    /** Adds the table by which Spark itself rebases timestamps in this zone, if it has one. */
    public static void addHybridTimestamps(String zone, ReadOptions.Builder options) {
        Shifts shifts = SparksTables.BY_ZONE.get(zone);
        if (shifts != null) {
            options.putHybridTimestamps(zone, shifts);
        }
    }

    /** Loaded on first use. */
    private static final class SparksTables {
        static final Map<String, Shifts> BY_ZONE = load();

        private static Map<String, Shifts> load() {
            Map<String, Shifts> tables = new HashMap<>();
            try (InputStream json = RebaseDateTime.class.getResourceAsStream("/julian-gregorian-rebase-micros.json")) {
                if (json != null) {
                    for (JsonNode zone : new ObjectMapper().readTree(json)) {
                        Shifts.Builder table = Shifts.newBuilder();
                        zone.path("switches").forEach(start -> table.addStarts(start.asLong()));
                        zone.path("diffs").forEach(shift -> table.addShifts(shift.asLong()));
                        tables.put(zone.path("tz").asText(), table.build());
                    }
                }
                return tables;
            } catch (IOException e) {
                // Without a table, agents hand early timestamps back.
                return tables;
            }
        }
    }
}
