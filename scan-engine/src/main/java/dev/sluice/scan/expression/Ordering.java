package dev.sluice.scan.expression;

import dev.sluice.protocol.Function;

/** A comparison as the set of outcomes (less, equal, greater) that make it true. */
public record Ordering(int outcomes) {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;

    public static Ordering of(Function function) {
        return new Ordering(
                switch (function) {
                    case LESS -> LESS;
                    case LESS_OR_EQUAL -> LESS | EQUAL;
                    case EQUAL -> EQUAL;
                    case GREATER_OR_EQUAL -> GREATER | EQUAL;
                    case GREATER -> GREATER;
                    default -> throw new IllegalArgumentException("Not a comparison: " + function);
                });
    }

    /** 1 if the comparison is true when left against right gives this sign (-1, 0 or 1), else 0. */
    public int test(int sign) {
        return outcomes >> (sign + 1) & 1;
    }

    boolean isEquality() {
        return outcomes == EQUAL;
    }
}
