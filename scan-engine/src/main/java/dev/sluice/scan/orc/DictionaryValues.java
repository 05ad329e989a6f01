package dev.sluice.scan.orc;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** Ids in a dictionary that holds every value of the stripe. */
final class DictionaryValues implements ValueDecoder {
    private final Runs ids;
    private final Dictionary dictionary;

    DictionaryValues(Runs ids, TextValues entries, int size, MemoryAccount memory) {
        this.ids = ids;
        dictionary = new Dictionary(memory, size);
        dictionary.setCoversUnit(true);
        int done = 0;
        // Even an empty dictionary needs an array that its spans refer to.
        do {
            int count = Math.min(size - done, Selection.BATCH_ROWS);
            entries.read(count, dictionary.entries(), done);
            done += count;
        } while (done < size);
    }

    @Override
    public Dictionary dictionary() {
        return dictionary;
    }

    @Override
    public void read(int count, Vector out, int offset) {
        int start = ids.take(count);
        long[] stored = ids.values;
        int[] target = out.ids;
        long lastId = dictionary.nullId() - 1L;
        long signs = 0;
        for (int i = 0; i < count; i++) {
            long id = stored[start + i];
            target[offset + i] = (int) id;
            signs |= id | (lastId - id);
        }
        if (signs < 0) {
            throw HandBackException.corrupt("an id is outside the dictionary");
        }
    }

    @Override
    public void skip(long count) {
        ids.skip(count);
    }

    @Override
    public void seek(Positions positions) {
        ids.seek(positions);
    }
}
