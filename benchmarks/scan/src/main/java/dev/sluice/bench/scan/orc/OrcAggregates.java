package dev.sluice.bench.scan.orc;

import dev.sluice.bench.scan.orc.OrcProgram.Sink;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** One fused loop for each aggregating fragment. Decimals are whole cents, and nothing is checked for overflow. */
public final class OrcAggregates {
    private static final int NO_DOUBLE = -1;

    private OrcAggregates() {}

    public static Sink pricingSummary() {
        return new OrcGroups(9, NO_DOUBLE, (rows, groups) -> {
            BytesColumnVector flag = rows.text("l_returnflag");
            BytesColumnVector status = rows.text("l_linestatus");
            long[] quantity = rows.numbers("l_quantity");
            long[] price = rows.numbers("l_extendedprice");
            long[] discount = rows.numbers("l_discount");
            long[] tax = rows.numbers("l_tax");
            for (int i = 0; i < rows.count; i++) {
                int row = rows.selected[i];
                long key = (long) flag.vector[row][flag.start[row]] << 8 | status.vector[row][status.start[row]];
                int offset = groups.offsetOf(key);
                long[] states = groups.states;
                long revenue = price[row] * (100 - discount[row]);
                states[offset] += quantity[row];
                states[offset + 1] += price[row];
                states[offset + 2] += revenue;
                states[offset + 3] += revenue * (100 + tax[row]);
                states[offset + 4] += discount[row];
                states[offset + 5]++;
                states[offset + 6]++;
                states[offset + 7]++;
                if (states[offset + 8]++ == 0) {
                    groups.label(key, flag.toString(row), status.toString(row));
                }
            }
        });
    }

    public static Sink discountedAmount() {
        return new OrcGroups(1, NO_DOUBLE, (rows, groups) -> {
            long[] price = rows.numbers("l_extendedprice");
            long[] discount = rows.numbers("l_discount");
            long total = 0;
            for (int i = 0; i < rows.count; i++) {
                total += price[rows.selected[i]] * discount[rows.selected[i]];
            }
            addToOnlyGroup(groups, total);
        });
    }

    public static Sink rowCount() {
        return new OrcGroups(1, NO_DOUBLE, (rows, groups) -> addToOnlyGroup(groups, rows.count));
    }

    public static Sink revenueBySupplier() {
        return new OrcGroups(1, NO_DOUBLE, (rows, groups) -> {
            long[] supplier = rows.numbers("l_suppkey");
            long[] price = rows.numbers("l_extendedprice");
            long[] discount = rows.numbers("l_discount");
            for (int i = 0; i < rows.count; i++) {
                int row = rows.selected[i];
                int offset = groups.offsetOf(supplier[row]);
                groups.states[offset] += price[row] * (100 - discount[row]);
            }
        });
    }

    public static Sink averageQuantityByPart() {
        return new OrcGroups(2, NO_DOUBLE, (rows, groups) -> {
            long[] part = rows.numbers("l_partkey");
            long[] quantity = rows.numbers("l_quantity");
            for (int row = 0; row < rows.count; row++) {
                int offset = groups.offsetOf(part[row]);
                groups.states[offset] += quantity[row];
                groups.states[offset + 1]++;
            }
        });
    }

    public static Sink quantityByOrder() {
        return new OrcGroups(1, NO_DOUBLE, (rows, groups) -> {
            long[] order = rows.numbers("l_orderkey");
            long[] quantity = rows.numbers("l_quantity");
            for (int row = 0; row < rows.count; row++) {
                int offset = groups.offsetOf(order[row]);
                groups.states[offset] += quantity[row];
            }
        });
    }

    public static Sink logSummary() {
        return new OrcGroups(4, 2, (rows, groups) -> {
            BytesColumnVector operation = rows.text("optype");
            long[] status = rows.numbers("status");
            DoubleColumnVector latency = (DoubleColumnVector) rows.column("latency");
            LongColumnVector bytes = (LongColumnVector) rows.column("bytes");
            for (int row = 0; row < rows.count; row++) {
                long key = fingerprint(operation, row, status[row]);
                int offset = groups.offsetOf(key);
                long[] states = groups.states;
                if (states[offset]++ == 0) {
                    groups.label(key, operation.toString(row), status[row]);
                }
                if (latency.noNulls || !latency.isNull[row]) {
                    states[offset + 1]++;
                    states[offset + 2] = Double.doubleToRawLongBits(
                            Double.longBitsToDouble(states[offset + 2]) + latency.vector[row]);
                }
                states[offset + 3] += bytes.noNulls || !bytes.isNull[row] ? bytes.vector[row] : 0;
            }
        });
    }

    public static Sink countByLowerUrl() {
        return new OrcGroups(1, NO_DOUBLE, (rows, groups) -> {
            BytesColumnVector url = rows.text("url");
            for (int i = 0; i < rows.count; i++) {
                int row = rows.selected[i];
                long key = fingerprint(url, row, 0);
                int offset = groups.offsetOf(key);
                if (groups.states[offset]++ == 0) {
                    groups.label(key, url.toString(row).toLowerCase(Locale.ROOT));
                }
            }
        });
    }

    private static void addToOnlyGroup(OrcGroups groups, long amount) {
        int offset = groups.offsetOf(0);
        groups.label(0);
        groups.states[offset] += amount;
    }

    /** Ignores the case of letters. */
    private static long fingerprint(BytesColumnVector text, int row, long seed) {
        long hash = seed;
        for (int i = text.start[row]; i < text.start[row] + text.length[row]; i++) {
            hash = hash * 0x100000001B3L + (text.vector[row][i] | 0x20);
        }
        return hash;
    }
}
