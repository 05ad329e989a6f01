package dev.sluice.bench.suite;

import java.util.List;

/** One scan of TPC-H's lineitem, keeping a chosen share of its rows. */
public final class SweepSuite {
    private static final int PARTS_AT_SCALE_ONE = 200_000;

    private SweepSuite() {}

    public static Suite at(double scale, List<Double> percents) {
        return new Suite(
                List.of(new TpchData("lineitem", scale)),
                percents.stream().map(percent -> keeping(percent, scale)).toList());
    }

    /**
     * Part keys are uniform and in no order, so statistics skip nothing. Agents cannot compute the hash, so every kept
     * value has to reach the engine, and the sum is a checksum of them all.
     */
    public static Query keeping(double percent, double scale) {
        long lastPart = Math.max(1, Math.round(PARTS_AT_SCALE_ONE * scale * percent / 100));
        return new Query(
                Suite.plain(percent) + "%",
                "SELECT count(*), sum(hash(l_orderkey, l_partkey, l_quantity, l_extendedprice, l_shipdate, l_shipmode))"
                        + " FROM lineitem WHERE l_partkey <= " + lastPart);
    }
}
