package dev.sluice.bench;

/** A failure whose message is all that the user needs to see. */
public final class BenchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BenchException(String message) {
        super(message);
    }
}
