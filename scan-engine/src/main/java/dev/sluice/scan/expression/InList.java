package dev.sluice.scan.expression;

import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.vector.Doubles;
import dev.sluice.scan.vector.Hashing;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.util.List;

/** IN over a hash set of the literals. Doubles arrive as their order keys. */
final class InList extends StrictFunction {
    /** Most rows miss, and in a table this sparse a miss is nearly always settled by its first slot. */
    private static final int SLOTS_PER_MEMBER = 8;

    private final boolean text;
    private final Vector members;
    /** The member's position plus one, or 0 for an empty slot. */
    private final int[] slots;

    private final int shift;
    private final boolean listHasNull;

    InList(Evaluator input, List<Value> literals, boolean text) {
        super(input);
        this.text = text;
        members = new Vector(memory, literals.size());
        slots = memory.ints(2 * Integer.highestOneBit(literals.size()) * SLOTS_PER_MEMBER);
        shift = Long.numberOfLeadingZeros(slots.length - 1L);
        listHasNull = literals.stream().anyMatch(Values::isNull);
        for (int index = 0; index < literals.size(); index++) {
            Value literal = literals.get(index);
            if (!Values.isNull(literal)) {
                long stored = Constant.store(literal, members);
                members.values[index] = literal.hasFloating() ? Doubles.orderKey(stored) : stored;
                slots[find(members.bytes, members.values[index])] = index + 1;
            }
        }
    }

    @Override
    boolean acceptsWide() {
        return true;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        int[] rows = selection.rows();
        Vector input = in[0];
        for (int i = 0; i < selection.count(); i++) {
            out.values[rows[i]] =
                    slots[find(input.bytes, input.values[rows[i]])] == 0 || input.wrapsAt(rows[i]) != 0 ? 0 : 1;
        }
        if (listHasNull) {
            out.allowNulls();
            for (int i = 0; i < selection.count(); i++) {
                out.nulls[rows[i]] = out.values[rows[i]] == 0;
            }
        }
    }

    /** The slot that holds the value, or the empty one where it would go. */
    private int find(byte[] bytes, long value) {
        int slot = (int) ((text ? Hashing.text(bytes, value) : Hashing.mix(0, value)) >>> shift);
        while (slots[slot] != 0) {
            long member = members.values[slots[slot] - 1];
            if (text ? Text.equal(bytes, value, members.bytes, member) : value == member) {
                break;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
