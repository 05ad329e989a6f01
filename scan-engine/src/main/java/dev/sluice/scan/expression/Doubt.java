package dev.sluice.scan.expression;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;

/** Hands a unit back because engines differ on an argument. */
final class Doubt {
    private Doubt() {}

    static HandBackException about(String detail) {
        return new HandBackException(Reason.DOUBTFUL_ARGUMENT, detail);
    }

    static void unless(boolean certain, String detail) {
        if (!certain) {
            throw about(detail);
        }
    }
}
