package dev.sluice.scan.parquet;

import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;

/** Byte arrays, each after its 4-byte length. They are copied out, because a batch can outlast a page. */
final class PlainText implements ValueDecoder {
    private final Slice input;
    private int nextIndex;

    PlainText(Slice input) {
        this.input = input;
    }

    /** The value's span in the page. */
    long span(int index) {
        for (; nextIndex < index; nextIndex++) {
            input.take(input.readInt());
        }
        nextIndex++;
        int length = input.readInt();
        return Text.span(input.take(length), length);
    }

    @Override
    public void read(int first, int count, Vector out, int offset) {
        // One copy of the whole stretch, lengths included, beats one copy per value.
        long firstSpan = span(first);
        int start = Text.start(firstSpan);
        int shift = out.usedBytes() - start;
        long[] values = out.values;
        values[offset] = Text.span(start + shift, Text.length(firstSpan));
        for (int i = 1; i < count; i++) {
            int length = input.readInt();
            values[offset + i] = Text.span(input.take(length) + shift, length);
        }
        nextIndex += count - 1;
        out.appendBytes(input.bytes, start, input.position - start);
    }

    @Override
    public void pick(int[] indexes, int[] targets, int count, Vector out) {
        for (int i = 0; i < count; i++) {
            out.values[targets[i]] = out.appendText(input.bytes, span(indexes[i]));
        }
    }
}
