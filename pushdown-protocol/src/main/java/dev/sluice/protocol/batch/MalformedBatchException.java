package dev.sluice.protocol.batch;

/** The bytes are not a batch of the expected columns. */
public final class MalformedBatchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    MalformedBatchException(String problem) {
        super("Malformed batch from a Sluice agent: " + problem);
    }

    MalformedBatchException(RuntimeException cause) {
        super("Malformed batch from a Sluice agent", cause);
    }
}
