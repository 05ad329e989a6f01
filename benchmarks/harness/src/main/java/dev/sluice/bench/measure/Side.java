package dev.sluice.bench.measure;

/** The runs that are compared with each other. */
public enum Side {
    STOCK,
    SLUICE,
    /** Stock again. Its distance from {@link #STOCK} shows the noise. */
    CONTROL;

    /** The value of {@code sluice.mode} for this side. */
    public String mode(String whenOn) {
        return this == SLUICE ? whenOn : "off";
    }
}
