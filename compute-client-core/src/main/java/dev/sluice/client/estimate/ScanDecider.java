package dev.sluice.client.estimate;

import static java.util.stream.Collectors.toList;

import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.scan.SampleCall;
import dev.sluice.client.scan.SluiceClient;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.estimator.Candidate;
import dev.sluice.estimator.Decision;
import dev.sluice.estimator.ExpiringMap;
import dev.sluice.estimator.ScanKey;
import dev.sluice.estimator.SelectivityEstimator;
import dev.sluice.estimator.TableStatistics;
import dev.sluice.protocol.Fragment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plan-time decisions of one JVM. Equal scans of one query get one decision however often they are planned, or the
 * engine could not reuse the one's result for the other.
 */
public final class ScanDecider {
    private static final ScanDecider SHARED = new ScanDecider();

    /** An agent's budget as a part of the timeout. It may overrun that twofold, and further ranges may follow. */
    private static final int BUDGETS_PER_TIMEOUT = 5;

    private final SelectivityEstimator estimator = new SelectivityEstimator(System::nanoTime);
    private final BackgroundSampler sampler = new BackgroundSampler(System::nanoTime);
    private final ExpiringMap<Decision> ofQueries = new ExpiringMap<>(Duration.ofHours(1), System::nanoTime);

    /** Made before their query had an id. The next query with that scan takes them over. */
    private final ExpiringMap<Decision> unclaimed = new ExpiringMap<>(Duration.ofSeconds(5), System::nanoTime);

    private ScanDecider() {}

    public static ScanDecider shared() {
        return SHARED;
    }

    public Decision decide(PlannedScan scan, ClientSettings settings, @Nullable String queryId) throws IOException {
        String name = ScanKey.digest(
                scan.fragment(),
                scan.user(),
                scan.table(),
                scan.partitionChoice(),
                settings.maxSelectivity() + " " + settings.minScanBytes() + " " + settings.minFileBytes());
        ExpiringMap<Decision> made = queryId == null ? unclaimed : ofQueries;
        String key = queryId == null ? name : name + queryId;
        Decision decision = made.get(key);
        if (decision == null) {
            decision = unclaimed.remove(name);
            if (decision == null) {
                decision = estimator.decide(
                        new ListedScan(scan, settings), settings.maxSelectivity(), settings.minScanBytes());
            }
            made.put(key, decision);
        }
        return decision;
    }

    /** For a scan that has run to its end, with no unit handed back. */
    public void addFeedback(Decision decision, double selectivity) {
        estimator.addFeedback(decision, selectivity);
        unclaimed.removeValue(decision);
    }

    private final class ListedScan implements Candidate {
        private final PlannedScan scan;
        private final ClientSettings settings;
        private final PushedScan known;
        private final List<PlannedFile> files;
        private final ScanKey key;

        ListedScan(PlannedScan scan, ClientSettings settings) throws IOException {
            this.scan = scan;
            this.settings = settings;
            known = scan.withKnownFilters();
            files = scan.files().stream()
                    .filter(file -> file.length >= settings.minFileBytes())
                    .collect(toList());
            long version = files.stream().mapToLong(PlannedFile::fingerprint).sum();
            key = new ScanKey(scan.user(), scan.table(), Long.toString(version), scan.fragment());
        }

        @Override
        public ScanKey key() {
            return key;
        }

        @Override
        public Fragment fragment() {
            return known.fragment();
        }

        @Override
        public boolean hasOpenFilters() {
            return hasJoinFilters()
                    || fragment().getFiltersCount() < scan.fragment().getFiltersCount();
        }

        @Override
        public long bytes() {
            return files.stream().mapToLong(file -> file.length).sum();
        }

        @Override
        public @Nullable TableStatistics statistics() {
            return scan.statistics(files.size());
        }

        @Override
        public void requestSample() {
            // Without columns there are no input bytes to compare with. With a join filter no sample could decline the
            // scan.
            if (!settings.estimateTimeout().isZero() && fragment().getColumnsCount() > 0 && !hasJoinFilters()) {
                sampler.run(this::prepareSample, settings.estimateTimeout());
            }
        }

        private boolean hasJoinFilters() {
            return scan.fragment().getJoinKeysCount() > 0;
        }

        private BackgroundSampler.Work prepareSample() {
            Duration budget = settings.estimateTimeout().dividedBy(BUDGETS_PER_TIMEOUT);
            long lastStart = System.nanoTime() + 2 * budget.toNanos();
            TableSample table = new TableSample(files);
            BlockSource blocks;
            try {
                blocks = scan.blocks();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return () -> table.take(
                    range -> new SampleCall(known, range, blocks, budget).run(SluiceClient.shared()),
                    settings.maxSelectivity(),
                    () -> System.nanoTime() - lastStart < 0,
                    selectivity -> estimator.addSample(key, selectivity));
        }
    }
}
