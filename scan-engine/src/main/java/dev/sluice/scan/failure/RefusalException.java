package dev.sluice.scan.failure;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;

/** The request cannot go on. The detail goes to the caller, so it never holds data, literals or tokens. */
public final class RefusalException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Refusal refusal;

    public RefusalException(Reason reason, String detail) {
        this(Refusal.newBuilder().setReason(reason).setDetail(detail).build());
    }

    public RefusalException(Refusal refusal) {
        super(refusal.getDetail(), null, false, false);
        this.refusal = refusal;
    }

    /** Refuses a request that breaks the protocol. */
    public static void checkRequest(boolean condition, String problem) {
        if (!condition) {
            throw new RefusalException(Reason.INVALID_REQUEST, problem);
        }
    }

    public Refusal refusal() {
        return refusal;
    }
}
