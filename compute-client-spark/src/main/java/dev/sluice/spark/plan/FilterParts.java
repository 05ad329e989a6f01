package dev.sluice.spark.plan;

import dev.sluice.client.DeclinedException;
import dev.sluice.estimator.Conjuncts;
import dev.sluice.spark.translate.ChainTranslator;
import dev.sluice.spark.translate.ScanChain;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A chain's conjuncts, divided into those that agents evaluate and those that stay in Spark. Both keep their order. */
final class FilterParts {
    final List<Expression> pushed = new ArrayList<>();
    final List<Expression> residual = new ArrayList<>();
    private final ChainTranslator trial;

    /** Notes why each residual conjunct is one. */
    FilterParts(ScanChain chain, Explanation explanation) {
        trial = ChainTranslator.forPlanning(chain);
        for (Expression conjunct : chain.conjuncts()) {
            try {
                trial.addFilter(conjunct);
                pushed.add(conjunct);
            } catch (DeclinedException e) {
                residual.add(conjunct);
                explanation.addNotPushed(e.reason(), conjunct.toString());
            }
        }
    }

    boolean discardsRows() {
        return Conjuncts.discardRows(trial.fragment().build());
    }
}
