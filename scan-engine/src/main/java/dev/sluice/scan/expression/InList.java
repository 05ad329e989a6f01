package dev.sluice.scan.expression;

import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.vector.Doubles;
import dev.sluice.scan.vector.Hashing;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** IN over a hash set of the literals. Doubles arrive as their order keys. */
final class InList extends StrictFunction {
    /** Most rows miss, and in a table this sparse a miss is nearly always settled by its first slot. */
    private static final int SLOTS_PER_MEMBER = 8;

    /** A bitmap of the members' hashes, this much finer than the table, turns most rows away without a look at the table. */
    private static final int BITS_PER_SLOT = 8;

    private final boolean text;
    private final long[] memberBits;
    private final int[] candidates;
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
        memberBits = memory.longs(slots.length * BITS_PER_SLOT / Long.SIZE);
        candidates = memory.ints(Selection.BATCH_ROWS);
        listHasNull = literals.stream().anyMatch(Values::isNull);
        for (int index = 0; index < literals.size(); index++) {
            Value literal = literals.get(index);
            if (!Values.isNull(literal)) {
                long stored = Constant.store(literal, members);
                members.values[index] = literal.hasFloating() ? Doubles.orderKey(stored) : stored;
                long hash = hash(members.bytes, members.values[index]);
                memberBits[bit(hash) >>> 6] |= 1L << bit(hash);
                slots[find(hash, members.bytes, members.values[index])] = index + 1;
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
        int count = selection.count();
        int candidateCount = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int bit = bit(hash(input.bytes, input.values[row]));
            candidates[candidateCount] = row;
            candidateCount += (int) (memberBits[bit >>> 6] >>> bit) & 1;
        }
        Arrays.fill(out.values, 0, selection.end(), 0);
        for (int i = 0; i < candidateCount; i++) {
            int row = candidates[i];
            long value = input.values[row];
            out.values[row] =
                    slots[find(hash(input.bytes, value), input.bytes, value)] == 0 || input.wrapsAt(row) != 0 ? 0 : 1;
        }
        if (listHasNull) {
            out.allowNulls();
            for (int i = 0; i < selection.count(); i++) {
                out.nulls[rows[i]] = out.values[rows[i]] == 0;
            }
        }
    }

    private long hash(byte[] bytes, long value) {
        return text ? Hashing.text(bytes, value) : Hashing.mix(0, value);
    }

    private int bit(long hash) {
        return (int) (hash >>> (shift - Integer.numberOfTrailingZeros(BITS_PER_SLOT)));
    }

    /** The slot that holds the value, or the empty one where it would go. */
    private int find(long hash, byte[] bytes, long value) {
        int slot = (int) (hash >>> shift);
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
