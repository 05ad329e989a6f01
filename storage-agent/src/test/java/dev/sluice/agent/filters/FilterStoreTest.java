package dev.sluice.agent.filters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.base.Ticker;
import com.google.protobuf.ByteString;
import dev.sluice.protocol.Bits;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.KeySet;
import dev.sluice.protocol.KeySetKind;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.memory.MemoryPool;
import org.junit.jupiter.api.Test;

class FilterStoreTest {
    private static final int POOL_BYTES = 4 << 20;

    private final MemoryPool pool = new MemoryPool(POOL_BYTES);
    private long nanos;
    private final FilterStore store = new FilterStore(pool, new Ticker() {
        @Override
        public long read() {
            return nanos;
        }
    });

    @Test
    void theLeastRecentlyUsedSetMakesRoom() {
        store.put(name(1), bitmap(400_000));
        store.put(name(2), bitmap(400_000));
        store.hold(request(1)).close();

        assertThat(store.put(name(3), bitmap(400_000))).isTrue();

        assertThat(store.hold(request(1, 2, 3)).missingSlots()).containsExactly(1);
        assertThat(pool.reserved()).isEqualTo(store.bytes()).isBetween(800_000L, POOL_BYTES / 4L);
    }

    @Test
    void aSetInUseStaysChargedAfterItExpires() {
        store.put(name(1), bitmap(400_000));
        HeldSets held = store.hold(request(1));

        nanos += FilterStore.IDLE_LIFETIME.toNanos() + 1;
        store.expire();

        assertThat(store.bytes()).isZero();
        assertThat(pool.reserved()).isGreaterThan(400_000);
        held.close();
        assertThat(pool.reserved()).isZero();
    }

    @Test
    void aSetThatIsTooLargeOrMalformedLeavesNothingBehind() {
        assertThat(store.put(name(1), bitmap(POOL_BYTES / 2))).isFalse();
        assertThat(store.put(name(1), bitmap(2 * POOL_BYTES))).isFalse();
        assertThatExceptionOfType(RefusalException.class)
                .isThrownBy(() -> store.put(name(1), ByteString.copyFromUtf8("no key set")));

        assertThat(pool.reserved()).isZero();
    }

    private static SetName name(int number) {
        return new SetName(7, ByteString.copyFromUtf8(Integer.toString(number).repeat(32)));
    }

    private static ScanRequest request(int... numbers) {
        ScanRequest.Builder request = ScanRequest.newBuilder().setCostScope(7);
        for (int number : numbers) {
            request.addJoinFilters(
                    JoinFilter.newBuilder().setDigest(name(number).digest()));
        }
        return request.build();
    }

    private static ByteString bitmap(int bytes) {
        return KeySet.newBuilder()
                .setKind(KeySetKind.KEY_BITMAP)
                .setBits(Bits.newBuilder().setWordCount(bytes / Long.BYTES).setGaps(ByteString.EMPTY))
                .build()
                .toByteString();
    }
}
