package dev.sluice.scan.orc;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import org.apache.orc.OrcProto;

/** Bytes end to end in one stream, and the length of each value in another. A dictionary is stored the same way. */
final class TextValues implements ValueDecoder {
    private final StreamInput bytes;
    private final Runs lengths;
    private final int maxCharacters;
    private final boolean padded;

    TextValues(StreamInput bytes, Runs lengths, OrcProto.Type type) {
        this.bytes = bytes;
        this.lengths = lengths;
        padded = type.getKind() == OrcProto.Type.Kind.CHAR;
        maxCharacters =
                padded || type.getKind() == OrcProto.Type.Kind.VARCHAR ? type.getMaximumLength() : Integer.MAX_VALUE;
    }

    @Override
    public void read(int count, Vector out, int offset) {
        int first = lengths.take(count);
        long total = sum(first, count);
        int stored = bytes.take((int) Math.min(total, Integer.MAX_VALUE));
        int start = out.holdBytes(bytes.bytes, stored, (int) total);
        long[] spans = out.values;
        for (int i = 0; i < count; i++) {
            int length = (int) lengths.values[first + i];
            spans[offset + i] = Text.span(start, length);
            start += length;
        }
        if (padded || maxCharacters < total) {
            for (int row = offset; row < offset + count; row++) {
                spans[row] = shorten(out.bytes, spans[row]);
            }
        }
    }

    @Override
    public void skip(long count) {
        for (long left = count; left > 0; left -= Selection.BATCH_ROWS) {
            int step = (int) Math.min(left, Selection.BATCH_ROWS);
            bytes.skip(sum(lengths.take(step), step));
        }
    }

    @Override
    public void seek(Positions positions) {
        bytes.seek(positions);
        lengths.seek(positions);
    }

    private long sum(int first, int count) {
        long[] values = lengths.values;
        long total = 0;
        long bits = 0;
        for (int i = first; i < first + count; i++) {
            total += values[i];
            bits |= values[i];
        }
        if (bits >>> 31 != 0) {
            throw HandBackException.corrupt("a value has an impossible length");
        }
        return total;
    }

    /** As Apache ORC reads them: cut to the declared number of characters, and a CHAR without its trailing spaces. */
    private long shorten(byte[] text, long span) {
        int start = Text.start(span);
        int end = Text.end(span);
        if (end - start > maxCharacters) {
            int characters = 0;
            for (int i = start; i < end; i++) {
                if ((text[i] & 0xC0) != 0x80 && characters++ == maxCharacters) {
                    end = i;
                }
            }
        }
        while (padded && end > start && text[end - 1] == ' ') {
            end--;
        }
        return Text.span(start, end - start);
    }
}
