package dev.sluice.scan.aggregate;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.Arrays;

/** Counts rows by group. */
final class GroupCounter {
    private final MemoryAccount memory;
    private long[] counts = new long[0];

    GroupCounter(MemoryAccount memory) {
        this.memory = memory;
    }

    void add(Selection selection, int[] groups, int groupCount) {
        counts = memory.grow(counts, groupCount);
        long[] target = counts;
        int[] rows = selection.rows();
        int count = selection.count();
        if (groupCount == 1) {
            target[0] += count;
            return;
        }
        for (int i = 0; i < count; i++) {
            target[groups[rows[i]]]++;
        }
    }

    void add(RowsByGroup sorted) {
        counts = memory.grow(counts, sorted.groupCount);
        for (int group = 0; group < sorted.groupCount; group++) {
            counts[group] += sorted.end(group) - RowsByGroup.start(group);
        }
    }

    long get(int group) {
        return group < counts.length ? counts[group] : 0;
    }

    void read(int[] groups, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = counts[groups[i]];
        }
    }

    int listPositive(int from, int to, int[] groups) {
        long[] all = counts;
        int found = 0;
        for (int group = from; group < to && found < groups.length; group++) {
            groups[found] = group;
            found += (int) (-all[group] >>> 63);
        }
        return found;
    }

    boolean isUnused() {
        return counts.length == 0;
    }

    void clear(int groupCount) {
        Arrays.fill(counts, 0, Math.min(groupCount, counts.length), 0);
    }
}
