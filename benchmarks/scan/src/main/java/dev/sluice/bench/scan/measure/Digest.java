package dev.sluice.bench.scan.measure;

import dev.sluice.protocol.Fragment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Stands for a result whatever the order of its rows, and however its groups are cut into partial ones: each measure is
 * summed with a weight that depends on the row's keys. Without an aggregate all columns are keys, and rows are counted.
 */
public final class Digest {
    private static final double TOLERANCE = 1e-9;

    private long exact;
    private double floating;

    private Digest() {}

    public static Digest of(Fragment fragment, Contender contender) throws IOException {
        try (Contender.Result result = contender.run()) {
            return of(fragment, result);
        }
    }

    private static Digest of(Fragment fragment, Contender.Result result) {
        Digest digest = new Digest();
        if (fragment.getOrderCount() == 0) {
            result.forEachRow(row -> digest.add(fragment, row));
            return digest;
        }
        int key = fragment.getOrder(0).getProjection();
        List<List<?>> candidates = new ArrayList<>();
        result.forEachRow(candidates::add);
        candidates.stream()
                .sorted(Comparator.comparingLong(row -> -(Long) row.get(key)))
                .limit(fragment.getLimit())
                .forEach(row -> digest.add(fragment, row));
        return digest;
    }

    public boolean matches(Digest other) {
        return exact == other.exact && Math.abs(floating - other.floating) <= TOLERANCE * Math.abs(floating);
    }

    private void add(Fragment fragment, List<?> row) {
        int keys = row.size() - fragment.getAggregation().getMeasuresCount();
        long weight = 1;
        for (Object key : row.subList(0, keys)) {
            weight = scramble(weight + (key instanceof Long number ? number : Objects.hashCode(key)));
        }
        exact += keys == row.size() ? weight : 0;
        for (Object measure : row.subList(keys, row.size())) {
            weight = scramble(weight);
            if (measure instanceof Double sum) {
                floating += sum * (double) (weight >>> 54);
            } else if (measure instanceof Long sum) {
                exact += sum * (weight | 1);
            }
        }
    }

    private static long scramble(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
