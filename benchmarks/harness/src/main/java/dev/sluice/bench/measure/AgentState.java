package dev.sluice.bench.measure;

import java.util.Locale;

/** What is done to the agents of one side. docs/benchmarks.md describes each. */
public enum AgentState {
    RUNNING,
    ON_ONE,
    STOPPED,
    FROZEN,
    KILLED,
    HAND_BACK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
