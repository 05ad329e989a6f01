package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Type;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Order;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;

/** MIN and MAX. Only a strictly better value replaces the one held, so of 0.0 and -0.0 the first stays. */
final class Extreme implements Accumulator {
    private final MemoryAccount memory;
    private final Order order;
    private final boolean maximum;
    /** Replaced text stays in its bytes until the groups are flushed. */
    private final Vector best;

    private boolean[] seen = new boolean[0];

    Extreme(MemoryAccount memory, Type type, boolean maximum) {
        this.memory = memory;
        this.maximum = maximum;
        order = Order.of(type);
        best = new Vector(memory, 0);
    }

    @Override
    public void add(Vector values, Selection selection, int[] groups, int groupCount) {
        best.ensureCapacity(groupCount);
        seen = memory.grow(seen, groupCount);
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            int group = groups[rows[i]];
            int sign = seen[group] ? order.compare(values, rows[i], best, group) : 0;
            if (!seen[group] || (maximum ? sign > 0 : sign < 0)) {
                best.set(group, values, rows[i], order == Order.TEXT);
                seen[group] = true;
            }
        }
    }

    @Override
    public void read(int[] groups, Selection positions, Vector out) {
        out.gather(best, groups, false, positions);
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(seen, 0, groupCount, false);
        best.clear();
    }

    @Override
    public long usedBytes(int groupCount) {
        return Accumulator.super.usedBytes(groupCount) + best.usedBytes();
    }
}
