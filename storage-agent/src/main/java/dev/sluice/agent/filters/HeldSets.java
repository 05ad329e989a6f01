package dev.sluice.agent.filters;

import com.google.protobuf.ByteString;
import dev.sluice.scan.join.KeyMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stored sets that one request names. They outlast their eviction until this is closed, once. */
public final class HeldSets implements AutoCloseable {
    private final List<SharedSet> sets = new ArrayList<>();
    private final Map<ByteString, KeyMatcher> byDigest = new HashMap<>();
    private final List<Integer> missingSlots = new ArrayList<>();

    HeldSets() {}

    void add(ByteString digest, SharedSet held) {
        sets.add(held);
        byDigest.put(digest, held.matcher);
    }

    void addMissing(int slot) {
        missingSlots.add(slot);
    }

    public Map<ByteString, KeyMatcher> byDigest() {
        return byDigest;
    }

    public List<Integer> missingSlots() {
        return missingSlots;
    }

    @Override
    public void close() {
        sets.forEach(SharedSet::release);
    }
}
