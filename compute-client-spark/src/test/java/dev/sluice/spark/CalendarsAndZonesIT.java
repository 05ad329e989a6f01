package dev.sluice.spark;

import static dev.sluice.spark.ScratchTable.assertAllPushed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dates and timestamps that are not read as stored. Spark's zone changes here, and the agents' does not. */
@ExtendWith(Testbed.Resolver.class)
final class CalendarsAndZonesIT {
    /** The days around each leap day that only the Julian calendar has, and around its end. */
    private static final String EARLY = """
            SELECT day, CAST(day AS timestamp) + make_dt_interval(0, hour, 2, 3.123456) AS moment
            FROM (SELECT explode(concat(transform(sequence(1, 19), c -> make_date(c * 100, 3, 1)),
                    array(DATE '0001-01-09', DATE '1582-10-04', DATE '1582-10-15', DATE '1900-01-01'))) AS near),
              LATERAL (SELECT date_add(near, step) AS day FROM explode(sequence(-3, 3)) AS steps(step)),
              explode(array(0, 23)) AS hours(hour)
            """;

    /** Every half hour, with a fraction, around 1970, both changes of 2020 in America and Europe, and in 2040. */
    private static final String MODERN = """
            SELECT timestamp_micros((start + step * 1800L) * 1000000 + step % 3 * 250500) AS moment
            FROM explode(array(-152668800L, -86400L, 1583560000L, 1585370000L, 1603500000L, 1604120000L, 2215000000L))
              AS starts(start), explode(sequence(0, 99)) AS steps(step)
            """;

    private final TimeZone original = TimeZone.getDefault();
    private final Session session;

    CalendarsAndZonesIT(Testbed testbed) {
        session = testbed.session("spark.sql.datetime.java8API.enabled", "true");
    }

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(original);
    }

    @ParameterizedTest
    @CsvSource({"INT96, true", "TIMESTAMP_MICROS, false", "TIMESTAMP_MILLIS, true"})
    void rebasesParquetInTheZoneThatItsFooterNames(String form, String dictionary) {
        useZone("Asia/Shanghai");
        set("spark.sql.session.timeZone", "America/Los_Angeles");
        set("spark.sql.parquet.outputTimestampType", form);
        set("parquet.enable.dictionary", dictionary);
        set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
        set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
        new ScratchTable(session, "parquet")
                .writeQuery(EARLY + ", explode(sequence(1, 4))")
                .readAs("day date, moment timestamp");

        assertEarlyValuesAreServed();
        set("spark.sql.session.timeZone", "Europe/Paris");
        assertThat(session.compare("SELECT min(moment) FROM stored").handedBack())
                .containsOnlyKeys("calendar_rebase");
    }

    @Test
    void int96HasItsOwnFooterKey() {
        set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
        new ScratchTable(session, "parquet").writeQuery(EARLY).readAs("day date, moment timestamp");

        assertEarlyValuesAreServed();
    }

    @Test
    void followsTheReadModeIfTheFooterNamesNoCalendar() {
        String query = "SELECT id, shipped FROM early_dates WHERE id >= 1";

        Run corrected = assertAllPushed(session, query);
        set("spark.sql.parquet.datetimeRebaseModeInRead", "LEGACY");
        assertThat(assertAllPushed(session, query).result().rows())
                .isNotEqualTo(corrected.result().rows());
        set("spark.sql.parquet.datetimeRebaseModeInRead", "EXCEPTION");
        session.assertSameError(query);
        assertAllPushed(session, "SELECT id, shipped FROM early_dates WHERE id < 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void rebasesOrcInTheReadersZone(String vectorized) {
        useZone("America/Los_Angeles");
        set("spark.sql.orc.enableVectorizedReader", vectorized);
        new ScratchTable(session, "orc").writeQuery(EARLY).readAs("day date, moment timestamp");

        assertEarlyValuesAreServed();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsEachStoredDayByOrcsCalendarField(boolean proleptic) throws IOException {
        ScratchTable table = new ScratchTable(session, "orc");
        table.writeWithOrcCore("struct<day:date>", proleptic, batch -> {
            DateColumnVector days = (DateColumnVector) batch.cols[0];
            days.changeCalendar(proleptic, false);
            for (int century = 1; century <= 16; century++) {
                for (int step = -3; step <= 12; step++) {
                    days.vector[batch.size++] =
                            LocalDate.of(century * 100, 3, 1).toEpochDay() + step;
                }
            }
        });
        table.readAs("day date");
        String query = "SELECT day, count(*) FROM stored GROUP BY day";

        assertAllPushed(session, query);
        set("orc.proleptic.gregorian", "true");
        assertThat(session.compare(query).handedBack()).containsOnlyKeys("calendar_rebase");
    }

    @ParameterizedTest
    @CsvSource({
        "America/New_York, America/New_York",
        "America/New_York, UTC",
        "UTC, Europe/Berlin",
        "America/Los_Angeles, Europe/Berlin",
        "GMT+08:00, Australia/Lord_Howe"
    })
    void readsOrcTimestampsAsTheReadersClockShowsThem(String writer, String reader) {
        useZone(writer);
        new ScratchTable(session, "orc").writeQuery(MODERN).readAs("moment timestamp");
        useZone(reader);

        assertAllPushed(session, "SELECT moment, count(*) FROM stored GROUP BY moment");
    }

    @ParameterizedTest
    @CsvSource({"Asia/Shanghai, Asia/Shanghai", "UTC, America/New_York"})
    void convertsTheBoundsOfOrcTimestamps(String writer, String reader) {
        useZone(writer);
        ScratchTable table = new ScratchTable(session, "orc");
        for (int day : List.of(14, 15, 16)) {
            table.write("make_timestamp(2019, 4, %d, 0, 0, id / 2) AS moment".formatted(day));
        }
        useZone(reader);
        table.readAs("moment timestamp");

        Run run = assertAllPushed(session, "SELECT moment FROM stored WHERE moment = TIMESTAMP '2019-04-15 00:00:01'");

        assertThat(run.metric("unitsPruned")).isEqualTo(2);
    }

    private void assertEarlyValuesAreServed() {
        assertAllPushed(session, "SELECT day, moment, count(*) FROM stored GROUP BY day, moment");
        assertAllPushed(session, "SELECT min(day), min(moment) FROM stored");
        assertAllPushed(
                session, "SELECT moment FROM stored WHERE day = DATE '1000-03-02' AND moment > TIMESTAMP '1000-03-02'");
    }

    private static void useZone(String id) {
        TimeZone.setDefault(TimeZone.getTimeZone(id));
    }

    private void set(String key, String value) {
        session.spark().conf().set(key, value);
    }
}
