package dev.sluice.client;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import org.jspecify.annotations.Nullable;

/** Some work stays with the engine. That is a normal event, so this carries no stack trace of its own. */
public final class DeclinedException extends Exception {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    public DeclinedException(Reason reason) {
        this(reason, Reasons.label(reason), null);
    }

    /** The detail says what was declined, for plans and logs. */
    public DeclinedException(Reason reason, String detail) {
        this(reason, detail, null);
    }

    public DeclinedException(Reason reason, String detail, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    public String detail() {
        return String.valueOf(getMessage());
    }
}
