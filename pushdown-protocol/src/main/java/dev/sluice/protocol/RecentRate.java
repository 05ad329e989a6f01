package dev.sluice.protocol;

/** An amount per byte, as both sides measure their costs. Each sample halves the weight of the earlier ones. */
public final class RecentRate {
    private double amount;
    private double bytes;

    public void add(double sampleAmount, double sampleBytes) {
        amount = amount / 2 + sampleAmount;
        bytes = bytes / 2 + sampleBytes;
    }

    public boolean isKnown() {
        return bytes > 0;
    }

    /** Zero while nothing is known. */
    public double times(double otherBytes) {
        return isKnown() ? amount / bytes * otherBytes : 0;
    }
}
