package dev.sluice.agent.filters;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DiscardUnknownFieldsParser;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.KeySet;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.join.KeySets;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.memory.MemoryPool;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;

/** The large key sets of recent queries, ready to be probed. They take at most a quarter of the memory for scans. */
public final class FilterStore {
    static final Duration IDLE_LIFETIME = Duration.ofMinutes(2);

    /** Each set weighs at least this, which covers the objects around it and bounds their number. */
    private static final int ENTRY_BYTES = 1024;

    final MemoryPool memory;
    final long capacity;

    private final Cache<SetName, SharedSet> sets;

    public FilterStore(MemoryPool memory, Ticker ticker) {
        this.memory = memory;
        capacity = memory.limit() / 4;
        sets = CacheBuilder.newBuilder()
                // More segments would each get only a share of the capacity.
                .concurrencyLevel(1)
                .maximumWeight(capacity)
                .<SetName, SharedSet>weigher((name, set) -> set.bytes)
                .expireAfterAccess(IDLE_LIFETIME)
                .ticker(ticker)
                .<SetName, SharedSet>removalListener(
                        removed -> Objects.requireNonNull(removed.getValue()).release())
                .build();
    }

    /** What is malformed in the request is passed over here, and refused when its scan opens. */
    public HeldSets hold(ScanRequest request) {
        HeldSets held = new HeldSets();
        for (int slot = 0; slot < Math.min(request.getJoinFiltersCount(), Limits.MAX_JOIN_FILTERS); slot++) {
            JoinFilter filter = request.getJoinFilters(slot);
            if (filter.getDigest().size() == Limits.DIGEST_BYTES) {
                SharedSet set = sets.getIfPresent(new SetName(request.getCostScope(), filter.getDigest()));
                if (set != null && set.hold()) {
                    held.add(filter.getDigest(), set);
                } else {
                    held.addMissing(slot);
                }
            }
        }
        return held;
    }

    public long bytes() {
        return sets.asMap().values().stream().mapToLong(set -> set.bytes).sum();
    }

    boolean contains(SetName name) {
        return sets.getIfPresent(name) != null;
    }

    void expire() {
        sets.cleanUp();
    }

    /**
     * Returns false if there is no room. The caller has checked the digest.
     *
     * @throws RefusalException if the set is malformed
     */
    boolean put(SetName name, ByteString serialized) {
        MemoryAccount account = memory.openAccount();
        try {
            account.reserve(ENTRY_BYTES);
            sets.put(name, new SharedSet(KeySets.decode(parse(serialized), account), account));
            return contains(name);
        } catch (HandBackException e) {
            account.close();
            return false;
        } catch (RuntimeException e) {
            account.close();
            throw e;
        }
    }

    private static KeySet parse(ByteString serialized) {
        try {
            CodedInputStream input = serialized.newCodedInput();
            input.enableAliasing(true);
            return DiscardUnknownFieldsParser.wrap(KeySet.parser()).parseFrom(input);
        } catch (IOException e) {
            throw new RefusalException(Reason.INVALID_REQUEST, "a key set cannot be parsed");
        }
    }
}
