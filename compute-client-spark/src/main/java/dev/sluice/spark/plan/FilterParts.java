package dev.sluice.spark.plan;

import dev.sluice.client.DeclinedException;
import dev.sluice.spark.translate.ChainTranslator;
import dev.sluice.spark.translate.ScanChain;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;

/** A chain's conjuncts, divided into those that agents evaluate and those that stay in Spark. Both keep their order. */
final class FilterParts {
    final List<Expression> pushed = new ArrayList<>();
    final List<Expression> residual = new ArrayList<>();

    /** Notes why each residual conjunct is one. */
    FilterParts(ScanChain chain, Explanation explanation) {
        ChainTranslator trial = ChainTranslator.forPlanning(chain);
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

    /** Spark infers IS NOT NULL from joins and other filters, and few rows fail it. */
    boolean discardsRows() {
        return !pushed.stream().allMatch(conjunct -> conjunct instanceof IsNotNull);
    }
}
