package dev.sluice.spark.plan;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.estimator.Conjuncts;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Reason;
import dev.sluice.spark.join.JoinFilter;
import dev.sluice.spark.read.ScanJob;
import dev.sluice.spark.translate.ChainTranslator;
import dev.sluice.spark.translate.JoinKeys;
import dev.sluice.spark.translate.ScanChain;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * What planning decided beyond the shape of the node's child. The fragment is not kept: later rules may still change the
 * child, so it is derived from the child that runs.
 */
final class Pushdown implements Serializable {
    private static final long serialVersionUID = 1;

    final Explanation explanation;
    /** The conjuncts that a filter above the node applies. Served rows may skip these and no others. */
    private final List<Expression> residual;

    private final @Nullable RowLimit limit;

    Pushdown(List<Expression> residual, @Nullable RowLimit limit, Explanation explanation) {
        this.residual = residual;
        this.limit = limit;
        this.explanation = explanation;
    }

    /** The chain's subqueries must have finished. */
    ScanJob toJob(ScanChain chain, ScanSettings scanSettings, ClientSettings settings) throws DeclinedException {
        scanSettings.requireSupported();
        if (chain.aggregate != null && (limit != null || !residual.isEmpty())) {
            throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE);
        }
        ChainTranslator translator = ChainTranslator.forExecution(chain);
        List<Expression> output = translate(chain, translator);
        List<KeyFilter> joinFilters = new ArrayList<>();
        for (JoinFilter filter : chain.joinFilters()) {
            KeyFilter keys = JoinKeys.build(filter);
            if (keys != null) {
                translator.addJoinFilter(filter.key());
                joinFilters.add(keys);
            }
        }
        Fragment fragment =
                translator.fragment().readOptions(scanSettings.readOptions()).build();
        boolean discards = chain.aggregate != null || limit != null || Conjuncts.discardRows(fragment);
        if (settings.mode() == Mode.AUTO
                && !discards
                && joinFilters.isEmpty()
                && !chain.joinFilters().isEmpty()) {
            throw new DeclinedException(Reason.NOTHING_TO_DISCARD, "none of its join filters could be built");
        }
        PushedScan scan = scanSettings.pushedScan(fragment, settings).withJoinFilters(joinFilters);
        return new ScanJob(scan, translator.parameters(), output);
    }

    /** Returns the chain's output, bound to the fragment's. */
    List<Expression> translate(ScanChain chain, ChainTranslator translator) throws DeclinedException {
        for (Expression conjunct : pushedConjuncts(chain)) {
            translator.addFilter(conjunct);
        }
        List<Expression> output = translator.addOutput();
        if (limit != null) {
            limit.addTo(translator, chain);
        }
        return output;
    }

    /** In the order of the fragment's filters. */
    List<Expression> pushedConjuncts(ScanChain chain) {
        List<Expression> conjuncts = chain.conjuncts();
        conjuncts.removeIf(conjunct -> residual.stream().anyMatch(conjunct::semanticEquals));
        return conjuncts;
    }

    /** The rest follows from the child, and holds expression ids that differ between plans with the same result. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pushdown && Objects.equals(limit, ((Pushdown) other).limit);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(limit);
    }
}
