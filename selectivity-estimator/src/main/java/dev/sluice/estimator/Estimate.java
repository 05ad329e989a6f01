package dev.sluice.estimator;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** A selectivity, which is output bytes over the bytes that the engine would read, and where it comes from. */
public final class Estimate implements Serializable {
    private static final long serialVersionUID = 1;
    private static final MathContext SHOWN_DIGITS = new MathContext(3);

    public enum Source {
        STATISTICS,
        SAMPLE,
        FEEDBACK
    }

    private final double selectivity;
    private final Source source;

    Estimate(double selectivity, Source source) {
        this.selectivity = selectivity;
        this.source = source;
    }

    /** It can pass 1, since a file may be encoded more tightly than a batch. */
    public double selectivity() {
        return selectivity;
    }

    public Source source() {
        return source;
    }

    /** As plans show it: {@code estimate=0.0123 (sample)}. */
    @Override
    public String toString() {
        String number = BigDecimal.valueOf(selectivity)
                .round(SHOWN_DIGITS)
                .stripTrailingZeros()
                .toPlainString();
        return "estimate=" + number + " (" + source.name().toLowerCase(Locale.ROOT) + ")";
    }
}
