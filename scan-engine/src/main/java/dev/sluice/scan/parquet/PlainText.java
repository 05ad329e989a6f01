package dev.sluice.scan.parquet;

import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import dev.sluice.scan.vector.Words;

/** Byte arrays, each after its 4-byte length. */
final class PlainText implements ValueDecoder {
    private final Slice input;
    private int nextIndex;

    PlainText(Slice input) {
        this.input = input;
    }

    /** The value's span in the page. */
    long span(int index) {
        skipTo(index);
        nextIndex++;
        int length = input.readInt();
        return Text.span(input.take(length), length);
    }

    @Override
    public void read(int first, int count, Vector out, int offset) {
        skipTo(first);
        byte[] bytes = input.bytes;
        long[] values = out.values;
        int start = input.position;
        int position = start;
        int lastLength = input.end - Integer.BYTES;
        for (int row = offset; row < offset + count; row++) {
            int length = Words.getInt(bytes, position);
            if ((length | (lastLength - position - length)) < 0 || position > lastLength) {
                throw Slice.tooShort();
            }
            position += Integer.BYTES;
            values[row] = Text.span(position, length);
            position += length;
        }
        input.position = position;
        nextIndex += count;
        // If the bytes must be copied, one copy of the whole stretch, lengths included, beats one per value.
        long shift = Text.span(out.holdBytes(bytes, start, position - start) - start, 0);
        for (int row = offset; shift != 0 && row < offset + count; row++) {
            values[row] += shift;
        }
    }

    @Override
    public void pick(int[] indexes, int[] targets, int count, Vector out) {
        for (int i = 0; i < count; i++) {
            long span = span(indexes[i]);
            out.values[targets[i]] =
                    Text.span(out.holdBytes(input.bytes, Text.start(span), Text.length(span)), Text.length(span));
        }
    }

    private void skipTo(int index) {
        byte[] bytes = input.bytes;
        int position = input.position;
        int lastLength = input.end - Integer.BYTES;
        for (int skipped = nextIndex; skipped < index; skipped++) {
            int length = Words.getInt(bytes, position);
            if ((length | (lastLength - position - length)) < 0 || position > lastLength) {
                throw Slice.tooShort();
            }
            position += Integer.BYTES + length;
        }
        input.position = position;
        nextIndex = index;
    }
}
