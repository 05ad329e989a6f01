package dev.sluice.client.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Sample;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableSampleTest {
    @Test
    void oneEvenRangeIsEnoughToPush() throws Exception {
        assertThat(take(true, sample(10, 100, false))).isEqualTo(0.1);
    }

    @Test
    void looksFurtherBeforeDecliningEvenWithoutTime() throws Exception {
        assertThat(take(false, sample(100, 100, false), sample(0, 100, true))).isEqualTo(0.5);
    }

    @Test
    void looksPastPrunedRangesWhileThereIsTime() throws Exception {
        Sample pruned = sample(0, 0, true);
        assertThat(take(true, pruned, pruned, sample(25, 100, true))).isEqualTo(0.25);
        assertThat(take(false, pruned)).isNaN();
    }

    /** Over three files. Asking for more samples than are given fails. */
    private static double take(boolean hasTime, Sample... samples) throws Exception {
        List<PlannedFile> files = IntStream.range(0, 3)
                .mapToObj(file -> new PlannedFile(URI.create("hdfs://cluster/" + file), 1000, 0, List::of))
                .toList();
        Iterator<Sample> answers = List.of(samples).iterator();
        return new TableSample(files).take(range -> answers.next(), 0.8, () -> hasTime);
    }

    private static Sample sample(double output, double input, boolean uneven) {
        return Sample.newBuilder()
                .setOutputBytes(output)
                .setInputBytes(input)
                .setUneven(uneven)
                .build();
    }
}
