package dev.sluice.bench.network;

/** The speed of the link between engine and storage: {@code none} for unshaped, or a rate as tc spells it. */
public record Link(String rate) {
    public static final Link UNSHAPED = new Link("none");
    public static final Link REFERENCE = new Link("250mbit");

    public Link {
        if (!rate.matches("none|[1-9][0-9]{0,5}[mg]bit")) {
            throw new IllegalArgumentException("'" + rate + "' is not none or a rate such as 250mbit or 1gbit");
        }
    }

    public boolean isShaped() {
        return !equals(UNSHAPED);
    }

    @Override
    public String toString() {
        return rate;
    }
}
