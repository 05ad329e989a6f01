package dev.sluice.spark.read;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.reflect.ClassTag$;

/**
 * A Hadoop configuration on its way to the tasks. Spark's {@code SerializableConfiguration} gzips the origin of each of
 * a thousand entries separately, which is slow beside a short pushed query, so this sends only keys and values.
 */
final class SharedConfiguration implements Serializable {
    private static final long serialVersionUID = 1;

    /** An array, because Kryo knows that class even where classes must be registered. */
    private final Broadcast<String[]> keysAndValues;

    SharedConfiguration(SparkContext context, Configuration configuration) {
        List<String> entries = new ArrayList<>();
        configuration.forEach(entry -> Collections.addAll(entries, entry.getKey(), entry.getValue()));
        keysAndValues = context.broadcast(entries.toArray(new String[0]), ClassTag$.MODULE$.apply(String[].class));
    }

    Configuration newConfiguration() {
        Configuration configuration = new Configuration(false);
        String[] entries = keysAndValues.value();
        for (int i = 0; i < entries.length; i += 2) {
            configuration.set(entries[i], entries[i + 1]);
        }
        return configuration;
    }
}
