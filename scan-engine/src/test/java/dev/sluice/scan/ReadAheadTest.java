package dev.sluice.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ReadAhead;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.memory.MemoryPool;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final int PIECE = 100;
    private static final int DAMAGED_FROM = 5_000;

    private final byte[] file = new byte[6_000];
    private final MemoryPool pool = new MemoryPool(1 << 20);
    private final MemoryAccount memory = pool.openAccount();
    private final AtomicLong reservedAtLastFetch = new AtomicLong();

    private final ByteSource slowSource = new ByteSource() {
        @Override
        public long length() {
            return file.length;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) {
            if (position + length > DAMAGED_FROM) {
                throw new RefusalException(Reason.CHECKSUM_MISMATCH, "damaged");
            }
            System.arraycopy(file, (int) position, target, offset, length);
            reservedAtLastFetch.set(pool.reserved());
        }

        @Override
        public CompletableFuture<?> readInBackground(long position, byte[] target, int length) {
            return CompletableFuture.runAsync(
                    () -> read(position, target, 0, length),
                    CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS));
        }

        @Override
        public boolean authorize(long start, long end) {
            return true;
        }
    };

    @Test
    void readsOfAnySizeAndGapGiveTheFilesBytes() {
        Random random = new Random(1);
        random.nextBytes(file);
        ReadAhead ahead = new ReadAhead(slowSource, memory, 0, DAMAGED_FROM, PIECE);
        for (int position = 0; position < DAMAGED_FROM - 2 * PIECE; ) {
            byte[] read = new byte[1 + random.nextInt(2 * PIECE)];
            ahead.read(position, read, 0, read.length);
            assertThat(read).isEqualTo(Arrays.copyOfRange(file, position, position + read.length));
            position += read.length + (random.nextBoolean() ? 0 : random.nextInt(2 * PIECE));
        }
    }

    @Test
    void theBufferIsKeptUntilTheFetchHasEnded() {
        new ReadAhead(slowSource, memory, 0, file.length, PIECE).read(0, new byte[PIECE], 0, PIECE);

        memory.close();

        assertThat(reservedAtLastFetch).hasPositiveValue();
        assertThat(pool.reserved()).isZero();
    }

    @Test
    void aFailedFetchCountsOnlyIfItsBytesAreWanted() {
        ReadAhead needed = new ReadAhead(slowSource, memory, DAMAGED_FROM - PIECE, file.length, PIECE);
        needed.read(DAMAGED_FROM - PIECE, new byte[PIECE], 0, PIECE);

        assertThatExceptionOfType(RefusalException.class)
                .isThrownBy(() -> needed.read(DAMAGED_FROM, new byte[PIECE], 0, PIECE));
        memory.close();
        assertThat(pool.reserved()).isZero();
    }
}
