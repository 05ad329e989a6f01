package dev.sluice.scan.orc;

import dev.sluice.scan.format.Unit;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.orc.OrcProto.StripeInformation;
import org.apache.orc.OrcProto.StripeStatistics;

final class StripeUnit implements Unit {
    private final Stripe.Layout layout;
    private final StripeInformation information;
    private final StripeStatistics statistics;
    /** Empty where the file lacks the column. */
    private final List<Optional<OrcColumn>> columns;

    StripeUnit(
            Stripe.Layout layout,
            StripeInformation information,
            StripeStatistics statistics,
            List<Optional<OrcColumn>> columns) {
        this.layout = layout;
        this.information = information;
        this.statistics = statistics;
        this.columns = columns;
    }

    @Override
    public long anchor() {
        return start();
    }

    @Override
    public long start() {
        return information.getOffset();
    }

    @Override
    public long end() {
        return start() + information.getIndexLength() + information.getDataLength() + information.getFooterLength();
    }

    @Override
    public long rowCount() {
        return information.getNumberOfRows();
    }

    @Override
    public List<UnitColumn> columns(MemoryAccount memory) {
        Set<Integer> wanted = columns.stream()
                .flatMap(Optional::stream)
                .flatMap(column -> column.path().stream())
                .collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            return Collections.nCopies(columns.size(), UnitColumn.MISSING);
        }
        Stripe stripe = new Stripe(layout, information, wanted, memory);
        return columns.stream()
                .map(column -> column.isPresent() ? column.get().open(stripe, statistics, memory) : UnitColumn.MISSING)
                .toList();
    }
}
