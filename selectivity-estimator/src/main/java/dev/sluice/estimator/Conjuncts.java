package dev.sluice.estimator;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Function;

/** What the form of a filter tells. */
public final class Conjuncts {
    private Conjuncts() {}

    /** Engines infer IS NOT NULL from joins and other filters, and few rows fail it. */
    public static boolean discardRows(Fragment fragment) {
        return !fragment.getFiltersList().stream().allMatch(Conjuncts::isNotNullTest);
    }

    static boolean isNotNullTest(Expression conjunct) {
        return conjunct.getFunction() == Function.NOT
                && conjunct.getArguments(0).getFunction() == Function.IS_NULL;
    }
}
