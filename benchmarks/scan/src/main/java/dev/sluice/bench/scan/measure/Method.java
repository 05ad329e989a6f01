package dev.sluice.bench.scan.measure;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** How programs are timed against each other. */
public record Method(int warmUpMillis, int rounds) {
    /** Short runs are repeated, or the compiler would still be at work when they are timed. */
    public void warmUp(Contender contender) throws IOException {
        double spent = 0;
        while (spent < warmUpMillis) {
            spent += CpuClock.millisOf(contender);
        }
    }

    /** Warms each program up, then runs them in turns. */
    public List<Timing> time(Contender... contenders) throws IOException {
        for (Contender contender : contenders) {
            warmUp(contender);
        }
        double[][] millis = new double[contenders.length][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int index = 0; index < contenders.length; index++) {
                millis[index][round] = CpuClock.millisOf(contenders[index]);
            }
        }
        return Arrays.stream(millis).map(Timing::of).toList();
    }
}
