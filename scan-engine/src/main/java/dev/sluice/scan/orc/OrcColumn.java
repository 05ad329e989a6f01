package dev.sluice.scan.orc;

import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.scan.calendar.Calendar;
import dev.sluice.scan.calendar.Reading;
import dev.sluice.scan.calendar.Rebase;
import dev.sluice.scan.format.ColumnIndex;
import dev.sluice.scan.format.ColumnReader;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.List;
import org.apache.orc.OrcProto.Stream;
import org.apache.orc.OrcProto.StripeStatistics;
import org.jspecify.annotations.Nullable;

/** A fragment's column as one file has it: which streams and decoders give its values. */
final class OrcColumn {
    private final Type type;
    private final Schema.Leaf leaf;
    private final Storage storage;
    private final Writer writer;
    private final ReadOptions options;
    private final Reading reading;

    OrcColumn(Type type, Schema.Leaf leaf, Writer writer, ReadOptions options) {
        this.type = type;
        this.leaf = leaf;
        this.writer = writer;
        this.options = options;
        storage = Storage.of(leaf.type(), type, options);
        reading = reading();
    }

    List<Integer> path() {
        return leaf.path();
    }

    UnitColumn open(Stripe stripe, StripeStatistics stated, MemoryAccount memory) {
        Clock clock = clock(stripe);
        int column = leaf.column();
        ColumnReader stored = new ColumnReader() {
            private @Nullable ColumnReader opened;

            @Override
            public void read(Selection selection, Vector out) {
                if (opened == null) {
                    opened = new StripeReader(
                            stripe,
                            column,
                            presence(stripe, memory),
                            values(stripe, clock, memory),
                            writer.isKnown(),
                            memory);
                }
                opened.read(selection, out);
            }
        };
        long storedBytes = leaf.path().stream().mapToLong(stripe::dataBytes).sum();
        ColumnReader reader = reading.over(stored);
        if (options.getIgnoreStatistics() || !writer.countsValues(storage)) {
            return new UnitColumn(reader, storedBytes, ColumnStatistics.UNKNOWN, reading.served(), ColumnIndex.NONE);
        }
        Statistics statistics = new Statistics(storage, type.getScale(), writer, reading, clock);
        ColumnStatistics whole = column < stated.getColStatsCount()
                ? statistics.of(stated.getColStats(column), stripe.rowCount())
                : ColumnStatistics.UNKNOWN;
        return new UnitColumn(
                reader,
                storedBytes,
                whole,
                reading.served(),
                new GroupIndex(stripe, column, statistics, believesBloomFilters(stripe)));
    }

    private Reading reading() {
        Calendar calendar = writer.calendar().under(options.getEarlyDates());
        if (storage == Storage.INTEGER && type.getKind() == TypeKind.LOCAL_TIMESTAMP) {
            return Reading.unchanged(null);
        }
        if (type.getKind() == TypeKind.INT32) {
            // Every integer is stored in 64 bits, whatever its type.
            return Reading.unchanged(new ValueRange(Integer.MIN_VALUE, Integer.MAX_VALUE, Reason.SCHEMA_MISMATCH));
        }
        // Apache ORC takes the values of a proleptic file through the hybrid calendar. Timestamps do not survive that.
        if (calendar == Calendar.PROLEPTIC && storage == Storage.DATE) {
            return Reading.rebased(Rebase.DATES_OF_BOTH_CALENDARS, Integer.MAX_VALUE);
        }
        Calendar usable = calendar == Calendar.PROLEPTIC ? Calendar.UNKNOWN : calendar;
        return Reading.of(type, usable, options.getReaderZone().getId(), options);
    }

    private Clock clock(Stripe stripe) {
        if (storage != Storage.CLOCK_TIME) {
            return Clock.UTC;
        }
        if (options.hasPlainReading()) {
            return Clock.countingFrom(options.getPlainReading().getOrcEpochSecond());
        }
        return type.getKind() == TypeKind.TIMESTAMP
                ? Clock.of(stripe.writerZone(), options.getReaderZone())
                : Clock.ofReadings(stripe.writerZone());
    }

    /** Later encodings of the filters may hash otherwise. */
    private boolean believesBloomFilters(Stripe stripe) {
        int encoding = stripe.encoding(leaf.column()).getBloomEncoding();
        return writer.fillsBloomFilters(storage) && (encoding == 0 || encoding == 1);
    }

    private Presence presence(Stripe stripe, MemoryAccount memory) {
        return new Presence(
                leaf.path().stream()
                        .filter(column -> stripe.size(column, Stream.Kind.PRESENT) > 0)
                        .map(column ->
                                new Presence.Level(column, new Bits(stripe.open(column, Stream.Kind.PRESENT), memory)))
                        .toList(),
                memory);
    }

    private ValueDecoder values(Stripe stripe, Clock clock, MemoryAccount memory) {
        return new Encodings(stripe, leaf, memory).decoder(storage, type, writer, clock);
    }
}
