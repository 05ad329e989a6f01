package dev.sluice.client.cost;

import dev.sluice.protocol.Reason;
import org.jspecify.annotations.Nullable;

/** What this JVM has learned about one fragment, over all the tasks and queries that ran it. */
public final class ScanHistory {
    private static final int MAX_SKIPPED_SPLITS = 16;

    private final EngineCosts local;
    private final EngineCosts remote;
    private @Nullable Reason notPaying;
    private int skipRun;
    private int skipsLeft;

    public ScanHistory(LinkSpeed link) {
        local = new EngineCosts(link, true);
        remote = new EngineCosts(link, false);
    }

    public EngineCosts costs(boolean hasLocalReplica) {
        return hasLocalReplica ? local : remote;
    }

    /** Each unit in a row whose output was too large doubles the splits that are skipped before the next probe. */
    public synchronized void handedBack(Reason reason) {
        if (reason == Reason.NOT_SELECTIVE || reason == Reason.OUTPUT_TOO_LARGE) {
            notPaying = reason;
            skipsLeft = skipRun;
            // One such unit alone skips nothing: in sorted data it may be the only one.
            skipRun = Math.min(MAX_SKIPPED_SPLITS, Math.max(1, 2 * skipRun));
        }
    }

    public synchronized void served() {
        skipRun = 0;
        skipsLeft = 0;
    }

    /** Returns why the next split should go straight to the engine, or null if an agent should be asked. */
    public synchronized @Nullable Reason skipNextSplit() {
        if (skipsLeft == 0) {
            return null;
        }
        skipsLeft--;
        return notPaying;
    }
}
