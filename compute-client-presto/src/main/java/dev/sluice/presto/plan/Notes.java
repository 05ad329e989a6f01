package dev.sluice.presto.plan;

import static java.util.Collections.singletonList;

import dev.sluice.client.DeclinedException;
import dev.sluice.estimator.Decision;
import dev.sluice.protocol.Reasons;
import java.util.ArrayList;
import java.util.List;

/** What EXPLAIN says about one scan. */
final class Notes {
    private final List<String> pushed = new ArrayList<>();
    private final List<String> others = new ArrayList<>();

    /** This counts only once the scan is pushed. */
    void pushed(String part, Object what) {
        pushed.add("Pushed" + part + ": " + what);
    }

    void notPushed(DeclinedException cause, String what) {
        others.add("NotPushed(" + Reasons.label(cause.reason()) + "): " + what + " (" + cause.detail() + ")");
    }

    void decided(Decision decision) {
        others.add(decision.toString());
    }

    List<String> ofPushedScan() {
        List<String> all = new ArrayList<>(pushed);
        all.addAll(others);
        return all.isEmpty() ? singletonList("PushedColumns") : all;
    }

    List<String> ofDeclinedScan(DeclinedException cause) {
        notPushed(cause, "the scan");
        return others;
    }
}
