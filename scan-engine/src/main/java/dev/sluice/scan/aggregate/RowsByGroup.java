package dev.sluice.scan.aggregate;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.Arrays;

/** A batch's rows sorted into a few groups. A sum can then stay in a register, and takes half the instructions. */
final class RowsByGroup {
    static final int MAX_GROUPS = 16;

    /** Each group has a batch's length of this to itself. */
    final int[] rows;

    final int groupCount;
    private final int[] ends;

    RowsByGroup(MemoryAccount memory, int groupCount) {
        this.groupCount = groupCount;
        rows = memory.ints(groupCount * Selection.BATCH_ROWS);
        ends = new int[groupCount];
    }

    void sort(Selection selection, int[] groups) {
        Arrays.setAll(ends, RowsByGroup::start);
        int[] selected = selection.rows();
        int count = selection.count();
        for (int i = 0; i < count; i++) {
            int row = selected[i];
            rows[ends[groups[row]]++] = row;
        }
    }

    static int start(int group) {
        return group * Selection.BATCH_ROWS;
    }

    int end(int group) {
        return ends[group];
    }
}
