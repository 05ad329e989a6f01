package dev.sluice.client.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
final class BufferBudgetTest {
    private final BufferBudget budget = new BufferBudget();
    private final AtomicBoolean urgent = new AtomicBoolean();

    @Test
    void urgentOutputUsesTheWholeLimitAndNeverWaits() throws InterruptedException {
        assertThat(budget.reserve(100, 100, () -> true)).isTrue();
        assertThat(budget.reserve(1, 100, () -> true)).isFalse();
        assertThat(budget.used()).isEqualTo(100);
    }

    @Test
    void prefetchWaitsAtHalfTheLimitUntilThereIsRoom() throws Exception {
        FutureTask<Boolean> waiting = waitingReservation();

        budget.release(50);

        assertThat(waiting.get()).isTrue();
        assertThat(budget.used()).isEqualTo(1);
    }

    @Test
    void prefetchGoesAheadOnceATaskNeedsIt() throws Exception {
        FutureTask<Boolean> waiting = waitingReservation();

        urgent.set(true);
        budget.wake();

        assertThat(waiting.get()).isTrue();
        assertThat(budget.used()).isEqualTo(51);
    }

    private FutureTask<Boolean> waitingReservation() throws InterruptedException {
        assertThat(budget.reserve(50, 100, urgent::get)).isTrue();
        FutureTask<Boolean> reservation = new FutureTask<>(() -> budget.reserve(1, 100, urgent::get));
        Thread thread = new Thread(reservation);
        thread.start();
        await().until(() -> thread.getState() == Thread.State.WAITING);
        return reservation;
    }
}
