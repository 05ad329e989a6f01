package dev.sluice.client.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Sample;
import java.net.URI;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableSampleTest {
    @Test
    void oneEvenRangeIsEnoughToPush() throws Exception {
        assertThat(take(true, sample(10, 100, false))).containsExactly(0.1);
    }

    @Test
    void looksFurtherBeforeDecliningEvenWithoutTime() throws Exception {
        assertThat(take(false, sample(100, 100, false), sample(0, 100, true))).containsExactly(0.5);
    }

    @Test
    void looksPastPrunedRangesWhileThereIsTime() throws Exception {
        Sample pruned = sample(0, 0, true);
        assertThat(take(true, pruned, pruned, sample(25, 100, true))).containsExactly(0.25);
        assertThat(take(false, pruned)).isEmpty();
    }

    @Test
    void declinesOnlyAfterEveryRange() throws Exception {
        Sample all = sample(100, 100, false);
        assertThat(take(false, all, all, sample(70, 100, false))).containsExactly(0.9);
    }

    @Test
    void reportsAReasonToPushBeforeAskingAgain() throws Exception {
        assertThat(take(true, sample(10, 100, true), sample(30, 100, true), sample(50, 100, true)))
                .containsExactly(0.1, 0.2, 0.3);
    }

    @Test
    void spreadsTheRowOfAUniqueKeyOverTheTable() throws Exception {
        Sample lookup =
                sample(5, 100, false).toBuilder().setOncePerTableBytes(60).build();
        assertThat(take(true, lookup)).containsExactly(0.25);
    }

    /** What is reported, over three files. Asking for more samples than are given fails. */
    private static List<Double> take(boolean hasTime, Sample... samples) throws Exception {
        List<PlannedFile> files = IntStream.range(0, 3)
                .mapToObj(file -> new PlannedFile(URI.create("hdfs://cluster/" + file), 1000, 0, List::of))
                .toList();
        Iterator<Sample> answers = List.of(samples).iterator();
        List<Double> reported = new ArrayList<>();
        new TableSample(files).take(range -> answers.next(), 0.8, () -> hasTime, reported::add);
        return reported;
    }

    private static Sample sample(double output, double input, boolean uneven) {
        return Sample.newBuilder()
                .setOutputBytes(output)
                .setInputBytes(input)
                .setUneven(uneven)
                .build();
    }
}
