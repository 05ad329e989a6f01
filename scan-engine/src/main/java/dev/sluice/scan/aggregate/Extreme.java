package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.OutputColumn;
import dev.sluice.scan.vector.Doubles;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;

/** MIN and MAX. Only a strictly better value replaces the one held, so of 0.0 and -0.0 the first stays. */
final class Extreme implements Accumulator {
    private final MemoryAccount memory;
    private final boolean text;
    private final boolean floating;
    private final boolean maximum;
    /** Replaced text stays in its bytes until the groups are flushed. */
    private final Vector best;

    private boolean[] seen = new boolean[0];

    Extreme(MemoryAccount memory, Type type, boolean maximum) {
        this.memory = memory;
        this.maximum = maximum;
        text = Types.isText(type);
        floating = Types.isFloating(type);
        best = new Vector(memory, 0);
    }

    @Override
    public void add(Vector values, Selection selection, int[] groups, int groupCount) {
        best.ensureCapacity(groupCount);
        seen = memory.grow(seen, groupCount);
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            int group = groups[rows[i]];
            long value = values.values[rows[i]];
            if (!seen[group] || beats(values.bytes, value, best.values[group])) {
                best.values[group] = text ? best.appendText(values.bytes, value) : value;
                seen[group] = true;
            }
        }
    }

    private boolean beats(byte[] bytes, long value, long held) {
        if (text) {
            int order = Text.compare(bytes, value, best.bytes, held);
            return maximum ? order > 0 : order < 0;
        }
        long valueKey = floating ? Doubles.orderKey(value) : value;
        long heldKey = floating ? Doubles.orderKey(held) : held;
        return maximum ? valueKey > heldKey : valueKey < heldKey;
    }

    @Override
    public void write(int group, OutputColumn out) {
        out.add(best, group);
    }

    @Override
    public void clear() {
        Arrays.fill(seen, false);
        best.clear();
    }

    @Override
    public long textBytes() {
        return best.usedBytes();
    }
}
