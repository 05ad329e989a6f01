package dev.sluice.scan.orc;

import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ColumnIndex;
import dev.sluice.scan.format.ColumnReader;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.orc.OrcProto.Stream;
import org.apache.orc.OrcProto.StripeStatistics;
import org.jspecify.annotations.Nullable;

/** A fragment's column as one file has it: which streams and decoders give its values. */
final class OrcColumn {
    /** Any other zone takes a database to interpret, and the engine's may differ from the agent's. */
    private static final Pattern UTC = Pattern.compile("(Etc/)?(UTC|UCT|GMT|Universal|Zulu)|GMT[+-]00:00");

    private final Type type;
    private final Schema.Leaf leaf;
    private final Storage storage;
    private final Writer writer;
    private final @Nullable ValueRange trustedRange;
    /** Null if none are believed. */
    private final @Nullable Statistics statistics;

    OrcColumn(Type type, Schema.Leaf leaf, Writer writer, ReadOptions options) {
        this.type = type;
        this.leaf = leaf;
        this.writer = writer;
        storage = Storage.of(leaf.type(), type, options);
        trustedRange = trustedRange(type, storage);
        statistics = options.getIgnoreStatistics() || !writer.countsValues(storage)
                ? null
                : new Statistics(storage, type.getScale(), writer, trustedRange);
    }

    List<Integer> path() {
        return leaf.path();
    }

    UnitColumn open(Stripe stripe, StripeStatistics stated, MemoryAccount memory) {
        if (storage == Storage.CLOCK_TIME && !UTC.matcher(stripe.writerZone()).matches()) {
            throw new HandBackException(Reason.CALENDAR_REBASE, "timestamps were not written in UTC");
        }
        int column = leaf.column();
        ColumnReader reader = new ColumnReader() {
            private @Nullable ColumnReader opened;

            @Override
            public void read(Selection selection, Vector out) {
                if (opened == null) {
                    opened = new StripeReader(
                            stripe, column, presence(stripe, memory), values(stripe, memory), writer.isKnown(), memory);
                }
                opened.read(selection, out);
            }
        };
        long storedBytes = leaf.path().stream().mapToLong(stripe::dataBytes).sum();
        if (statistics == null) {
            return new UnitColumn(reader, storedBytes, ColumnStatistics.UNKNOWN, trustedRange, ColumnIndex.NONE);
        }
        ColumnStatistics whole = column < stated.getColStatsCount()
                ? statistics.of(stated.getColStats(column), stripe.rowCount())
                : ColumnStatistics.UNKNOWN;
        return new UnitColumn(
                reader,
                storedBytes,
                whole,
                trustedRange,
                new GroupIndex(stripe, column, statistics, believesBloomFilters(stripe)));
    }

    /**
     * Every integer is stored in 64 bits, whatever its type. Early dates are never taken as stored: even those of a
     * proleptic file pass through the Julian calendar in Spark, which has no 5 to 14 October 1582.
     */
    private static @Nullable ValueRange trustedRange(Type type, Storage storage) {
        ValueRange range = ValueRange.ofStored(type, false);
        if (storage == Storage.DATE && range != null) {
            return new ValueRange(range.min(), Integer.MAX_VALUE, range.reasonOutside());
        }
        return switch (type.getKind()) {
            case INT32 -> new ValueRange(Integer.MIN_VALUE, Integer.MAX_VALUE, Reason.SCHEMA_MISMATCH);
            case LOCAL_TIMESTAMP -> storage == Storage.INTEGER ? null : range;
            default -> range;
        };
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

    private ValueDecoder values(Stripe stripe, MemoryAccount memory) {
        return new Encodings(stripe, leaf, memory).decoder(storage, type, writer);
    }
}
