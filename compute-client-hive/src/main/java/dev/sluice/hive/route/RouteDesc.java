package dev.sluice.hive.route;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.hive.join.KeySource;
import dev.sluice.hive.translate.Parameters;
import dev.sluice.hive.translate.Translation;
import dev.sluice.protocol.Reasons;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;

/** What is pushed for one scan. Kryo carries it to the tasks in Hive's plan, and EXPLAIN prints it. */
@Explain(
        displayName = "Sluice",
        explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
public final class RouteDesc extends AbstractOperatorDesc {
    private static final long serialVersionUID = 1;

    private final List<String> notes = new ArrayList<>();

    /** In Java's serial form, since Kryo cannot copy Protobuf messages. Empty if nothing is pushed. */
    private byte[] scan = new byte[0];

    private Parameters parameters = new Parameters();
    private List<int[]> targets = new ArrayList<>();
    private List<KeySource> keySources = new ArrayList<>();

    private boolean hasCounters = true;

    /** How many operators after the route have nothing left to do for served rows. */
    int skipped;

    public void push(PushedScan pushed, Translation translation, List<KeySource> joinKeys, int skippedOperators)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(pushed);
        }
        scan = bytes.toByteArray();
        parameters = translation.parameters();
        targets = translation.targets();
        keySources = joinKeys;
        skipped = skippedOperators;
    }

    public PushedScan scan() throws IOException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(scan))) {
            return (PushedScan) in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    public Parameters parameters() {
        return parameters;
    }

    /** As in {@link Translation#targets}. */
    public List<int[]> targets() {
        return targets;
    }

    public List<KeySource> keySources() {
        return keySources;
    }

    public boolean hasCounters() {
        return hasCounters;
    }

    public void omitCounters(String note) {
        hasCounters = false;
        note(note);
    }

    public void note(String note) {
        notes.add(note);
    }

    public void noteNotPushed(DeclinedException declined, String subject) {
        note("NotPushed(" + Reasons.label(declined.reason()) + "): " + subject + ": " + declined.detail());
    }

    @Explain(
            displayName = "pushdown",
            explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
    public String getPushdown() {
        return String.join("; ", notes);
    }

    @Override
    public String toString() {
        return getPushdown();
    }
}
