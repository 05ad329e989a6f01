package dev.sluice.agent.monitoring;

import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import dev.sluice.protocol.ScanResponse;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The agent's meters. None is labelled by user, path or query. */
public final class Metrics {
    /** How a request ended. */
    public enum Outcome {
        COMPLETED,
        REFUSED,
        CANCELLED
    }

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Counter readBytes = counter("read.bytes", "Bytes read from DataNodes");
    private final Counter peerReadBytes = counter("peer.read.bytes", "Bytes read from DataNodes on other hosts");
    private final Counter sentBytes = counter("sent.bytes", "Bytes of responses sent to clients");
    private final Counter scannedRows = counter("scanned.rows", "Rows in served units that were not pruned");
    private final Counter returnedRows = counter("returned.rows", "Rows returned for served units");
    private final Counter prunedUnits = counter("pruned.units", "Served units that statistics ruled out");
    private final Counter joinRejectedRows = counter("filter.rejected.rows", "Rows that join filters rejected");
    private final Counter droppedFilters = counter("filter.drops", "Times that a unit set a join filter aside");
    private final Counter workSeconds = counter("work.seconds", "Time that workers spent on scans");
    private final Counter servedUnits = units("served", Reason.REASON_UNSPECIFIED);
    private final Timer scanTime = Timer.builder("sluice.agent.scan.duration")
            .description("Time from a request's arrival to its end")
            .register(registry);
    private final Timer estimateTime = Timer.builder("sluice.agent.estimate.duration")
            .description("Time from an estimate's arrival to its answer")
            .register(registry);

    public Metrics(Supplier<Number> reservedBytes, Supplier<Number> waitingScans) {
        Gauge.builder("sluice.agent.reserved.bytes", reservedBytes)
                .description("Memory held by scans and join filters")
                .register(registry);
        Gauge.builder("sluice.agent.waiting.scans", waitingScans)
                .description("Scans waiting for a worker")
                .register(registry);
        new JvmMemoryMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
    }

    public void add(MeterBinder meters) {
        meters.bindTo(registry);
    }

    public MeterRegistry registry() {
        return registry;
    }

    public void countRead(int bytes, boolean local) {
        readBytes.increment(bytes);
        peerReadBytes.increment(local ? 0 : bytes);
    }

    public void countSent(ScanResponse response) {
        sentBytes.increment(response.getSerializedSize());
        if (response.hasCommit()) {
            Commit commit = response.getCommit();
            servedUnits.increment(commit.getUnits());
            prunedUnits.increment(commit.getPruned() ? 1 : 0);
            scannedRows.increment((double) commit.getRowsScanned());
            returnedRows.increment((double) commit.getRowsReturned());
            joinRejectedRows.increment((double) commit.getRowsRejectedByJoinFilters());
            droppedFilters.increment(commit.getJoinFiltersDropped());
        } else if (response.hasHandBack()) {
            units("handed_back", response.getHandBack().getReason()).increment();
        }
    }

    public void countWork(long nanos) {
        workSeconds.increment((double) nanos / 1e9);
    }

    public void countScan(Outcome outcome, Reason reason, long nanos) {
        byOutcome("scans", "Requests by how they ended", outcome.name().toLowerCase(Locale.ROOT), reason)
                .increment();
        scanTime.record(nanos, TimeUnit.NANOSECONDS);
    }

    public void countEstimate(Outcome outcome, Reason reason, long nanos) {
        byOutcome("estimates", "Estimates by how they ended", outcome.name().toLowerCase(Locale.ROOT), reason)
                .increment();
        estimateTime.record(nanos, TimeUnit.NANOSECONDS);
    }

    String scrape() {
        return registry.scrape();
    }

    private Counter counter(String name, String description) {
        return Counter.builder("sluice.agent." + name).description(description).register(registry);
    }

    private Counter units(String outcome, Reason reason) {
        return byOutcome("units", "Row groups and stripes served or handed back", outcome, reason);
    }

    private Counter byOutcome(String name, String description, String outcome, Reason reason) {
        return Counter.builder("sluice.agent." + name)
                .description(description)
                .tag("outcome", outcome)
                .tag("reason", reason == Reason.REASON_UNSPECIFIED ? "none" : Reasons.label(reason))
                .register(registry);
    }
}
