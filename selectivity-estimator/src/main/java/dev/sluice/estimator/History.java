package dev.sluice.estimator;

import dev.sluice.estimator.Estimate.Source;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What samples and finished scans have shown. All of it expires, because a scan that is not pushed corrects nothing. */
final class History {
    static final Duration LIFE = Duration.ofMinutes(10);

    private static final int VARIANTS_KEPT = 8;
    private static final int VARIANTS_TO_AGREE = 3;
    private static final double AGREEING_FACTOR = 2;

    private final ExpiringMap<Estimate> byScan;

    /** For each shape, the selectivities of its latest variants. A map is not changed once it is in here. */
    private final ExpiringMap<Map<String, Double>> byShape;

    History(LongSupplier nanoClock) {
        byScan = new ExpiringMap<>(LIFE, nanoClock);
        byShape = new ExpiringMap<>(LIFE, nanoClock);
    }

    /** A sample refines an earlier one, but does not displace the real figure. */
    synchronized void addSample(ScanKey key, double selectivity) {
        Estimate known = byScan.get(key.exact);
        if (known == null || known.source() == Source.SAMPLE) {
            byScan.put(key.exact, new Estimate(selectivity, Source.SAMPLE));
        }
    }

    synchronized void addFeedback(ScanKey key, double selectivity) {
        byScan.put(key.exact, new Estimate(selectivity, Source.FEEDBACK));
        Map<String, Double> variants = new LinkedHashMap<>(variants(key));
        variants.remove(key.exact);
        variants.put(key.exact, selectivity);
        if (variants.size() > VARIANTS_KEPT) {
            variants.remove(variants.keySet().iterator().next());
        }
        byShape.put(key.shape, variants);
    }

    @Nullable
    Estimate ofScan(ScanKey key) {
        return byScan.get(key.exact);
    }

    /** The geometric mean over the scans of this shape. */
    @Nullable
    Estimate ofShape(ScanKey key) {
        Collection<Double> seen = variants(key).values();
        double logarithms = seen.stream().mapToDouble(Math::log).sum();
        return seen.isEmpty() ? null : new Estimate(Math.exp(logarithms / seen.size()), Source.FEEDBACK);
    }

    /** Whether several choices of literals have all come to about the same. */
    boolean isSteady(ScanKey key) {
        Collection<Double> seen = variants(key).values();
        return seen.size() >= VARIANTS_TO_AGREE && Collections.max(seen) <= AGREEING_FACTOR * Collections.min(seen);
    }

    private Map<String, Double> variants(ScanKey key) {
        Map<String, Double> variants = byShape.get(key.shape);
        return variants == null ? Collections.emptyMap() : variants;
    }
}
