package dev.sluice.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ChunkInput;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.memory.MemoryPool;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ChunkInputTest {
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
    void takesOfAnySizeAfterGapsAndJumpsGiveTheFilesBytes() {
        Random random = new Random(1);
        random.nextBytes(file);
        ChunkInput input = new ChunkInput(slowSource, memory, 0, DAMAGED_FROM, PIECE);
        for (int step = 0; step < 200; step++) {
            if (random.nextInt(10) == 0 || input.remaining() < 5 * PIECE) {
                input.jumpTo(random.nextInt(DAMAGED_FROM - 5 * PIECE));
            }
            input.pass(random.nextBoolean() ? 0 : random.nextInt(2 * PIECE));
            int position = (int) input.position();
            int length = random.nextInt(random.nextBoolean() ? 5 : 3 * PIECE);
            int offset = input.take(length);
            assertThat(Arrays.copyOfRange(input.window(), offset, offset + length))
                    .isEqualTo(Arrays.copyOfRange(file, position, position + length));
        }
    }

    @Test
    void theBufferIsKeptUntilTheFetchHasEnded() {
        new ChunkInput(slowSource, memory, 0, file.length, PIECE).take(PIECE);
        memory.close();
        assertThat(reservedAtLastFetch).hasPositiveValue();
        assertThat(pool.reserved()).isZero();
    }

    @Test
    void aFailedFetchCountsOnlyIfItsBytesAreWanted() {
        ChunkInput input = new ChunkInput(slowSource, memory, DAMAGED_FROM - PIECE, 5 * PIECE, PIECE);
        input.take(PIECE);
        assertThatExceptionOfType(RefusalException.class).isThrownBy(() -> input.take(1));
        memory.close();
        assertThat(pool.reserved()).isZero();
    }
}
