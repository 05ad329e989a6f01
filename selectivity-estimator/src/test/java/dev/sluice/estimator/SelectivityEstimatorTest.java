package dev.sluice.estimator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import org.junit.jupiter.api.Test;

class SelectivityEstimatorTest {
    private static final long BYTES = 10 << 20;

    private long now;
    private final SelectivityEstimator estimator = new SelectivityEstimator(() -> now);
    private String user = "ann";
    private TableStatistics statistics;
    private Double sample;
    private boolean open;
    private int samplesRequested;

    @Test
    void aTinyScanIsDeclinedWithoutASample() {
        assertThat(estimator.decide(below(1, "a"), 0.8, BYTES + 1).declinedAs()).isEqualTo(Reason.SMALL_FILE);
        assertThat(samplesRequested).isZero();
    }

    @Test
    void triesWithoutASample() {
        assertThat(decide(1)).hasToString("try: no sample");
    }

    @Test
    void aDeclineIsRememberedButNotForEver() {
        sample = 0.95;
        assertThat(decide(1).declinedAs()).isEqualTo(Reason.NOT_SELECTIVE);
        sample = 0.012345;
        assertThat(decide(1).declinedAs()).isEqualTo(Reason.NOT_SELECTIVE);
        now += History.LIFE.toNanos();
        assertThat(decide(1)).hasToString("estimate=0.0123 (sample), push");
    }

    @Test
    void aSampleReplacesAnEarlierOneButNotFeedback() {
        sample = 0.1;
        assertThat(decide(1)).hasToString("estimate=0.1 (sample), push");
        estimator.addSample(below(1, "a").key(), 0.2);
        assertThat(decide(1)).hasToString("estimate=0.2 (sample), push");
        estimator.addFeedback(decide(1), 0.3);
        estimator.addSample(below(1, "a").key(), 0.4);
        assertThat(decide(1)).hasToString("estimate=0.3 (feedback), push");
    }

    @Test
    void anUnknownValueNeverDeclines() {
        sample = 0.95;
        open = true;
        assertThat(decide(1).declinedAs()).isNull();
    }

    @Test
    void feedbackIsForTheSameUserAndDoesNotDeclineOtherLiterals() {
        estimator.addFeedback(decide(1), 0.9);
        assertThat(decide(1).declinedAs()).isEqualTo(Reason.NOT_SELECTIVE);
        assertThat(decide(2)).hasToString("estimate=0.9 (feedback), try: no sample");
        user = "bob";
        assertThat(decide(1).estimate()).isNull();
    }

    @Test
    void literalsThatAgreeSaveTheSampleUntilOneDiffers() {
        for (int bound = 1; bound <= 3; bound++) {
            estimator.addFeedback(decide(bound), 0.01);
        }
        sample = 0.5;
        Decision fourth = decide(4);
        assertThat(fourth).hasToString("estimate=0.01 (feedback), push");
        estimator.addFeedback(fourth, 0.3);
        assertThat(decide(5)).hasToString("estimate=0.5 (sample), push");
    }

    @Test
    void statisticsAnswerOnlyForOneColumnAndOnlyToPush() {
        statistics = analysed(BYTES);
        sample = 0.25;
        assertThat(decide(100).estimate().selectivity()).isBetween(0.08, 0.13);
        assertThat(samplesRequested).isZero();
        assertThat(estimator.decide(below(100, "a", "b"), 0.8, 0)).hasToString("estimate=0.25 (sample), push");
        assertThat(decide(999)).hasToString("estimate=0.25 (sample), push");
        statistics = analysed(BYTES / 2);
        assertThat(decide(100)).hasToString("estimate=0.25 (sample), push");
    }

    @Test
    void memoryIsBounded() {
        estimator.addFeedback(decide(0), 0.5);
        sample = 0.1;
        for (int bound = 1; bound < 5000; bound++) {
            decide(bound);
        }
        assertThat(decide(0)).hasToString("estimate=0.1 (sample), push");
    }

    private static TableStatistics analysed(long bytes) {
        ColumnProfile column = new ColumnProfile(1000, 0, 8, Values.ofInteger(0), Values.ofInteger(999));
        return new TableStatistics(1e6, (double) bytes, 1).add("a", column).add("b", column);
    }

    private Decision decide(long bound) {
        return estimator.decide(below(bound, "a"), 0.8, 0);
    }

    private Candidate below(long bound, String... columns) {
        FragmentBuilder builder = new FragmentBuilder();
        for (String name : columns) {
            Expression column = builder.column(name, Types.INT64);
            Expression literal = Expressions.literal(Types.INT64, Values.ofInteger(bound));
            builder.project(column).filter(Expressions.call(Function.LESS, Types.BOOLEAN, column, literal));
        }
        return new Scan(builder.build());
    }

    private final class Scan implements Candidate {
        private final Fragment fragment;

        Scan(Fragment fragment) {
            this.fragment = fragment;
        }

        @Override
        public ScanKey key() {
            return new ScanKey(user, "table", "files", fragment);
        }

        @Override
        public Fragment fragment() {
            return fragment;
        }

        @Override
        public boolean hasOpenFilters() {
            return open;
        }

        @Override
        public long bytes() {
            return BYTES;
        }

        @Override
        public TableStatistics statistics() {
            return statistics;
        }

        @Override
        public void requestSample() {
            samplesRequested++;
            if (sample != null) {
                estimator.addSample(key(), sample);
            }
        }
    }
}
