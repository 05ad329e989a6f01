package dev.sluice.scan;

import static dev.sluice.scan.TestFile.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Matching;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.PlainReading;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Zones;
import dev.sluice.scan.TestFile.Field;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The options for engines with readers of their own, and Parquet's columns by position. */
class PlainReadingTest {
    private static final ReadOptions PLAIN = ReadOptions.newBuilder()
            .setPlainReading(PlainReading.newBuilder().setOrcEpochSecond(Zones.ORC_EPOCH.toEpochSecond(ZoneOffset.UTC)))
            .build();

    @Test
    void aFilterSeesTimestampsCutToMillisecondsAndBoundsDoNotPruneThem() {
        Field time = new Field("c", "optional int64 %s (TIMESTAMP(MICROS,true))", Types.TIMESTAMP);
        Fragment equal = Fixtures.selectWhere(time, Function.EQUAL, 5_000L).toBuilder()
                .setReadOptions(PLAIN)
                .build();

        assertThat(ScanResult.of(Fixtures.oneColumn(time, 5_001L, 5_999L, 6_000L), equal)
                        .served())
                .containsExactly(row(5_000L), row(5_000L));
        assertThat(ScanResult.of(Fixtures.oneColumn(time, 5_001L, -1L), equal).handBacks)
                .containsExactly(Reason.CALENDAR_REBASE);
    }

    @Test
    void unsignedIntegersAreHandedBack() {
        byte[] file = Fixtures.oneColumn(new Field("c", "optional int32 %s (INTEGER(32,false))", Types.INT64), -1);

        assertThat(ScanResult.of(file, select("c", 0, Types.INT64, PLAIN)).handBacks)
                .containsExactly(Reason.SCHEMA_MISMATCH);
    }

    @Test
    void orcKeepsItsPaddingAndMatchesNamesExactly() {
        byte[] file = OrcTestFile.write("struct<c:char(4),Loud:int>", List.of(row("ab", 1)));

        assertThat(OrcTestFile.scan(file, select("c", 0, Types.STRING, PLAIN)).served())
                .containsExactly(row("ab  "));
        assertThat(OrcTestFile.scan(file, select("loud", 1, Types.INT32, PLAIN)).served())
                .containsExactly(row((Object) null));
    }

    @Test
    void parquetMatchesByPosition() {
        byte[] file = Fixtures.oneColumn(new Field("c", "optional int32 %s", Types.INT32), 7);
        ReadOptions byPosition = ReadOptions.newBuilder()
                .setMatching(Matching.MATCHING_BY_POSITION)
                .build();

        assertThat(ScanResult.of(file, select("other", 0, Types.INT32, byPosition))
                        .served())
                .containsExactly(row(7));
        assertThat(ScanResult.of(file, select("c", 1, Types.INT32, byPosition)).served())
                .containsExactly(row((Object) null));
    }

    private static Fragment select(String name, int position, Type type, ReadOptions options) {
        FragmentBuilder builder = new FragmentBuilder().readOptions(options);
        PathStep step =
                PathStep.newBuilder().setName(name).setPosition(position).build();
        return builder.project(builder.column(List.of(step), type)).build();
    }
}
