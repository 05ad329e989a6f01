package dev.sluice.client.estimate;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Reason;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps look-ups, connecting and agents off the planner's thread, so that its timeout covers them all. Work that
 * outlasts the timeout goes on, for the next query's benefit.
 */
final class BackgroundSampler {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundSampler.class);

    interface Work {
        void run() throws DeclinedException, InterruptedException;
    }

    private final Executor threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("sluice-estimate-%d")
            .build());
    private final LongSupplier clock;
    private final Patience patience;

    BackgroundSampler(LongSupplier nanoClock) {
        clock = nanoClock;
        patience = new Patience(nanoClock);
    }

    /** The work is prepared on the caller's thread, and only if it is to be done. */
    void run(Supplier<Work> preparation, Duration timeout) {
        Patience.Approach approach = patience.approach();
        if (approach == Patience.Approach.SKIP) {
            return;
        }
        long due = clock.getAsLong() + timeout.toNanos();
        Work work = preparation.get();
        CompletableFuture<?> done = CompletableFuture.runAsync(() -> perform(work, due), threads);
        try {
            if (approach == Patience.Approach.WAIT) {
                done.get(due - clock.getAsLong(), NANOSECONDS);
            }
        } catch (TimeoutException e) {
            patience.addOverdue(1);
            CompletableFuture<?> unused = done.whenComplete((result, failure) -> patience.addOverdue(-1));
        } catch (ExecutionException e) {
            LOG.warn("Sluice failed to sample a scan", e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void perform(Work work, long due) {
        try {
            work.run();
        } catch (DeclinedException e) {
            LOG.debug("No sample: {}", e.detail());
            if (e.reason() == Reason.AGENT_UNAVAILABLE) {
                patience.unanswered();
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        patience.answered(clock.getAsLong() - due <= 0);
    }
}
