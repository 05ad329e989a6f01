package dev.sluice.presto.handle;

import static com.facebook.presto.common.type.BooleanType.BOOLEAN;
import static java.util.stream.Collectors.toList;

import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.ColumnHandle;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that Sluice adds to a scan. A page is either served by an agent or raw from Presto's own reader, and these columns
 * let one plan take both.
 */
public final class SluiceColumn implements ColumnHandle {
    /** What the column holds in a raw page. */
    public enum Raw {
        /** It is true in a served page. */
        FALSE,
        NULL,
        ONE,
        SOURCE,
        /** NULL where the source is. */
        ONE_IF_SOURCE
    }

    private final String name;
    private final Type type;
    private final int output;
    private final Raw raw;
    private final @Nullable String source;
    private final @Nullable ScanPlan plan;

    @JsonCreator
    public SluiceColumn(
            @JsonProperty("name") String name,
            @JsonProperty("type") Type type,
            @JsonProperty("output") int output,
            @JsonProperty("raw") Raw raw,
            @JsonProperty("source") @Nullable String source,
            @JsonProperty("plan") @Nullable ScanPlan plan) {
        this.name = name;
        this.type = type;
        this.output = output;
        this.raw = raw;
        this.source = source;
        this.plan = plan;
    }

    /** The column that says whether a page is served. Every pushed scan has one, and it carries the plan to the workers. */
    public static SluiceColumn served(ScanPlan plan) {
        return new SluiceColumn("$sluice_served", BOOLEAN, -1, Raw.FALSE, null, plan);
    }

    public static List<ColumnHandle> without(List<ColumnHandle> columns) {
        return columns.stream()
                .filter(column -> !(column instanceof SluiceColumn))
                .collect(toList());
    }

    @JsonProperty
    public String getName() {
        return name;
    }

    @JsonProperty
    public Type getType() {
        return type;
    }

    /** The column of the agent's batches that a served page holds. */
    @JsonProperty
    public int getOutput() {
        return output;
    }

    @JsonProperty
    public Raw getRaw() {
        return raw;
    }

    /** The name of another column of the scan. */
    @JsonProperty
    public @Nullable String getSource() {
        return source;
    }

    @JsonProperty
    public @Nullable ScanPlan getPlan() {
        return plan;
    }

    /** Names are unique within a scan, and Presto compares no columns across scans. */
    @Override
    public boolean equals(Object other) {
        return other instanceof SluiceColumn && name.equals(((SluiceColumn) other).name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name + ":" + type.getDisplayName();
    }
}
