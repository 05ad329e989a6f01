package dev.sluice.scan.orc;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Words;

/** A header below 128 starts 3 to 130 values a fixed step apart; any other starts 1 to 128 varints. */
final class IntegerRunsV1 extends Runs {
    private final boolean signed;

    IntegerRunsV1(StreamInput input, boolean signed, MemoryAccount memory) {
        super(input, memory);
        this.signed = signed;
    }

    @Override
    int readRun(int offset, long unwanted) {
        int header = (byte) input.readByte();
        if (header >= 0) {
            int step = (byte) input.readByte();
            long first = readValue();
            if (header + 3 > unwanted) {
                fillSequence(offset, header + 3, first, step);
            }
            return header + 3;
        }
        if (-header <= unwanted) {
            input.skipVarints(-header);
        } else {
            for (int i = offset; i < offset - header; i++) {
                values[i] = readValue();
            }
        }
        return -header;
    }

    private long readValue() {
        long value = input.readVarint();
        return signed ? Words.fromZigZag(value) : value;
    }
}
