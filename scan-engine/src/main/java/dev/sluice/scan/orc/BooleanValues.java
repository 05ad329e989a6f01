package dev.sluice.scan.orc;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

final class BooleanValues implements ValueDecoder {
    private final Bits bits;
    private final byte[] flags;

    BooleanValues(Bits bits, MemoryAccount memory) {
        this.bits = bits;
        flags = memory.buffer(MemoryAccount.NO_BYTES, Selection.BATCH_ROWS, 0);
    }

    @Override
    public void read(int count, Vector out, int offset) {
        bits.read(count, flags);
        for (int i = 0; i < count; i++) {
            out.values[offset + i] = flags[i];
        }
        out.widenMagnitude(1);
    }

    @Override
    public void skip(long count) {
        bits.skip(count);
    }

    @Override
    public void seek(Positions positions) {
        bits.seek(positions);
    }
}
