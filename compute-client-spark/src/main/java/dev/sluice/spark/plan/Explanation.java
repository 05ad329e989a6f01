package dev.sluice.spark.plan;

import static java.util.stream.Collectors.joining;

import dev.sluice.estimator.Decision;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** What EXPLAIN says about a scan: what was pushed, and what was not and why. */
final class Explanation implements Serializable {
    private static final long serialVersionUID = 1;
    private static final String ELLIPSIS = "...";

    private final Map<String, List<String>> pushed = new LinkedHashMap<>();
    private final Map<String, List<String>> notPushed = new LinkedHashMap<>();

    /** Null if no estimate was called for. */
    @Nullable
    Decision decision;

    void addPushed(String part, List<?> items) {
        items.forEach(item -> add(pushed, "Pushed" + part, item.toString()));
    }

    /** The reason is in the field's name, where it is never cut off. */
    void addNotPushed(Reason reason, String what) {
        add(notPushed, "NotPushed(" + Reasons.label(reason) + ")", what);
    }

    /** On one line, each field cut to the length that Spark allows its own scans' fields. */
    String brief(SQLConf conf) {
        return String.join(", ", fields(conf, conf.maxMetadataStringLength()));
    }

    String full(SQLConf conf) {
        return String.join("\n", fields(conf, Integer.MAX_VALUE));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Explanation
                && pushed.equals(((Explanation) other).pushed)
                && notPushed.equals(((Explanation) other).notPushed);
    }

    @Override
    public int hashCode() {
        return Objects.hash(pushed, notPushed);
    }

    private List<String> fields(SQLConf conf, int maxLength) {
        Map<String, List<String>> all = new LinkedHashMap<>(pushed);
        all.putAll(notPushed);
        List<String> fields = new ArrayList<>();
        if (decision != null) {
            fields.add("Verdict: [" + decision + "]");
        }
        all.forEach((name, items) -> {
            String text =
                    Utils.redact(conf.stringRedactionPattern(), items.stream().collect(joining(", ", "[", "]")));
            String cut =
                    text.length() <= maxLength ? text : text.substring(0, maxLength - ELLIPSIS.length()) + ELLIPSIS;
            fields.add(name + ": " + cut);
        });
        return fields;
    }

    private static void add(Map<String, List<String>> fields, String name, String item) {
        fields.computeIfAbsent(name, absent -> new ArrayList<>()).add(item);
    }
}
