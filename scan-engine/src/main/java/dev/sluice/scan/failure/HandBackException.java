package dev.sluice.scan.failure;

import dev.sluice.protocol.Reason;

/**
 * The engine must read the current unit itself. This is a normal event, so it has no stack trace. Its message never
 * holds data or literals.
 */
public final class HandBackException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    public HandBackException(Reason reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
    }

    public static HandBackException corrupt(String detail) {
        return new HandBackException(Reason.CORRUPT_FILE, detail);
    }

    public Reason reason() {
        return reason;
    }
}
