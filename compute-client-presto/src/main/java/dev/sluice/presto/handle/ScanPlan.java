package dev.sluice.presto.handle;

import com.facebook.presto.common.predicate.NullableValue;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;

/** What workers need to know about a pushed scan. Hive's columns are given by name. */
public final class ScanPlan {
    private final byte[] fragment;
    private final List<String> parameters;
    private final List<String> joinKeys;
    private final Map<String, Integer> outputs;
    private final Map<String, NullableValue> witnesses;

    @JsonCreator
    public ScanPlan(
            @JsonProperty("fragment") byte[] fragment,
            @JsonProperty("parameters") List<String> parameters,
            @JsonProperty("joinKeys") List<String> joinKeys,
            @JsonProperty("outputs") Map<String, Integer> outputs,
            @JsonProperty("witnesses") Map<String, NullableValue> witnesses) {
        this.fragment = fragment;
        this.parameters = parameters;
        this.joinKeys = joinKeys;
        this.outputs = outputs;
        this.witnesses = witnesses;
    }

    /** Serialized, and without read options, which depend on the split. */
    @JsonProperty
    public byte[] getFragment() {
        return fragment;
    }

    /** The column behind each of the fragment's parameters. */
    @JsonProperty
    public List<String> getParameters() {
        return parameters;
    }

    /** The column behind each of the fragment's join keys. */
    @JsonProperty
    public List<String> getJoinKeys() {
        return joinKeys;
    }

    /** Where a stored column is in the agent's batches. One that is neither here nor a witness is NULL in served pages. */
    @JsonProperty
    public Map<String, Integer> getOutputs() {
        return outputs;
    }

    /** Values that pass the filter, which served pages hold in place of columns that only the filter needs. */
    @JsonProperty
    public Map<String, NullableValue> getWitnesses() {
        return witnesses;
    }
}
