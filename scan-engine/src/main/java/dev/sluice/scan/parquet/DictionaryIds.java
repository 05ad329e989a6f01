package dev.sluice.scan.parquet;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Vector;

final class DictionaryIds implements ValueDecoder {
    private final HybridDecoder ids;
    private final Dictionary dictionary;
    private final int lastId;

    DictionaryIds(HybridDecoder ids, Dictionary dictionary) {
        this.ids = ids;
        this.dictionary = dictionary;
        lastId = dictionary.nullId() - 1;
    }

    @Override
    public Dictionary dictionary() {
        return dictionary;
    }

    @Override
    public void read(int first, int count, Vector out, int offset) {
        int[] target = out.ids;
        ids.read(first, count, target, offset);
        if (ids.maxValue() > lastId) {
            int limit = lastId;
            int margins = 0;
            for (int row = offset; row < offset + count; row++) {
                margins |= limit - target[row];
            }
            checkMargins(margins);
        }
    }

    @Override
    public void pick(int[] indexes, int[] targets, int count, Vector out) {
        ids.pick(indexes, targets, count, out.ids);
        int margins = 0;
        for (int i = 0; i < count; i++) {
            margins |= lastId - out.ids[targets[i]];
        }
        checkMargins(margins);
    }

    /** An id past the stored entries would otherwise pass for NULL. */
    private static void checkMargins(int margins) {
        if (margins < 0) {
            throw HandBackException.corrupt("an id is outside the dictionary");
        }
    }
}
