package dev.sluice.scan.orc;

import dev.sluice.scan.memory.MemoryAccount;
import java.util.Arrays;

/** Signed bytes. A header below 128 repeats one byte 3 to 130 times; any other starts 1 to 128 literal bytes. */
final class ByteRuns extends Runs {
    ByteRuns(StreamInput input, MemoryAccount memory) {
        super(input, memory);
    }

    @Override
    int readRun(int offset, long unwanted) {
        int header = (byte) input.readByte();
        int length = header >= 0 ? header + 3 : -header;
        int start = input.take(header >= 0 ? 1 : length);
        if (length <= unwanted) {
            return length;
        }
        byte[] bytes = input.bytes;
        if (header >= 0) {
            Arrays.fill(values, offset, offset + length, bytes[start]);
        } else {
            for (int i = 0; i < length; i++) {
                values[offset + i] = bytes[start + i];
            }
        }
        return length;
    }
}
