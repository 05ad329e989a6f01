package dev.sluice.scan.calendar;

import static dev.sluice.scan.failure.RefusalException.checkRequest;

import dev.sluice.protocol.Shifts;
import dev.sluice.scan.format.ValueRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Renumbers early days or microseconds by a step function whose last step changes nothing. */
public final class Rebase implements Renumbering {
    /** As a shift, marks a step whose values only the engine can read. */
    private static final long NONE = ValueRange.UNREADABLE_TIME;

    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long MICROSECONDS_PER_SECOND = 1_000_000;
    /** Keeps the sum of a start and a shift inside a {@code long} of microseconds. */
    private static final long MAX_SECONDS = 1L << 40;

    /** A date keeps its year, month and day. A 29 February that only the Julian calendar has becomes 1 March. */
    public static final Rebase HYBRID_DATES = hybridDates();

    /** For readers that take proleptic dates through the hybrid calendar, which has no 5 to 14 October 1582. */
    public static final Rebase DATES_OF_BOTH_CALENDARS = new Rebase(
            new long[] {FIRST_DAY, ValueRange.FIRST_GREGORIAN_DAY - 10, ValueRange.FIRST_GREGORIAN_DAY},
            new long[] {0, NONE, 0});

    private final long[] starts;
    private final long[] shifts;

    private Rebase(long[] starts, long[] shifts) {
        this.starts = starts;
        this.shifts = shifts;
    }

    public static Rebase ofTimestamps(Shifts table) {
        int count = table.getStartsCount();
        checkRequest(
                count > 0
                        && table.getShiftsCount() == count
                        && table.getShifts(count - 1) == 0
                        && IntStream.range(1, count).allMatch(i -> table.getStarts(i - 1) < table.getStarts(i)),
                "a table of shifts is malformed");
        return new Rebase(
                table.getStartsList().stream().mapToLong(Rebase::microseconds).toArray(),
                table.getShiftsList().stream().mapToLong(Rebase::microseconds).toArray());
    }

    /** From instants to what the zone's clocks showed, from 1970 until {@code end}. Earlier instants become unreadable. */
    static Rebase toClockReadings(ZoneRules zone, Instant end) {
        LongStream.Builder starts = LongStream.builder();
        LongStream.Builder shifts = LongStream.builder();
        for (Instant start = Instant.EPOCH; start.isBefore(end); ) {
            starts.add(microseconds(start.getEpochSecond()));
            shifts.add(microseconds(zone.getOffset(start).getTotalSeconds()));
            ZoneOffsetTransition next = zone.nextTransition(start);
            start = next == null ? end : next.getInstant();
        }
        return new Rebase(
                starts.add(microseconds(end.getEpochSecond())).build().toArray(),
                shifts.add(0).build().toArray());
    }

    @Override
    public long firstUnchanged() {
        return starts[starts.length - 1];
    }

    /** Values from this one on stay as they are, and no other value becomes one of them. */
    long firstUnambiguous() {
        long first = firstUnchanged();
        for (int step = 1; step < starts.length; step++) {
            first = Math.max(first, starts[step] + Math.max(shifts[step - 1], 0));
        }
        return first;
    }

    @Override
    public long apply(long stored) {
        int found = Arrays.binarySearch(starts, stored);
        int step = found >= 0 ? found : -found - 2;
        return step < 0 || shifts[step] == NONE ? ValueRange.UNREADABLE_TIME : stored + shifts[step];
    }

    private static long microseconds(long seconds) {
        checkRequest(seconds > -MAX_SECONDS && seconds < MAX_SECONDS, "a shift or its start is out of range");
        return seconds * MICROSECONDS_PER_SECOND;
    }

    /** The Julian calendar starts two days ahead, and loses one after each leap day that the Gregorian leaves out. */
    private static Rebase hybridDates() {
        int[] years = IntStream.rangeClosed(1, 15)
                .filter(century -> century % 4 != 0)
                .map(century -> century * 100)
                .toArray();
        long[] starts = new long[years.length + 2];
        long[] shifts = new long[starts.length];
        shifts[0] = 2;
        starts[0] = FIRST_DAY - shifts[0];
        for (int step = 1; step <= years.length; step++) {
            shifts[step] = shifts[step - 1] - 1;
            starts[step] = LocalDate.of(years[step - 1], 3, 1).toEpochDay() - shifts[step];
        }
        starts[starts.length - 1] = ValueRange.FIRST_GREGORIAN_DAY;
        return new Rebase(starts, shifts);
    }
}
