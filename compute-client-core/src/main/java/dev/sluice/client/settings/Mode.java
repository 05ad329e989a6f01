package dev.sluice.client.settings;

/** How readily work is pushed. */
public enum Mode {
    /** Push where it is expected to pay. */
    AUTO,
    /** Skip the cost decisions. Whatever an agent cannot serve still falls back. */
    ALWAYS,
    /** Leave the engine's plan exactly as it is. */
    OFF
}
