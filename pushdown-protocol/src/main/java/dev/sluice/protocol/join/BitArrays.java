package dev.sluice.protocol.join;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnsafeByteOperations;
import dev.sluice.protocol.Bits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes and reads {@link Bits}. */
public final class BitArrays {
    /** A gap takes at least a byte, so with one bit in eight set nothing is gained. */
    private static final int MAX_BITS_PER_WORD_FOR_GAPS = 5;

    private BitArrays() {}

    public static long cardinality(long[] words) {
        long count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    public static Bits encode(long[] words) {
        Bits.Builder bits = Bits.newBuilder().setWordCount(words.length);
        if (cardinality(words) <= (long) MAX_BITS_PER_WORD_FOR_GAPS * words.length) {
            return bits.setGaps(gaps(words)).build();
        }
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(words);
        return bits.setWords(UnsafeByteOperations.unsafeWrap(bytes.array())).build();
    }

    /** Fills the start of a zeroed array. Returns false if the content does not fit the word count. */
    public static boolean decode(Bits bits, long[] words) {
        if (bits.hasWords()) {
            if (bits.getWords().size() != (long) bits.getWordCount() * Long.BYTES) {
                return false;
            }
            ByteBuffer bytes = bits.getWords().asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
            bytes.asLongBuffer().get(words, 0, bits.getWordCount());
            return true;
        }
        CodedInputStream gaps = bits.getGaps().newCodedInput();
        try {
            for (long bit = 0; !gaps.isAtEnd(); bit++) {
                bit += Integer.toUnsignedLong(gaps.readUInt32());
                if (bit >>> 6 >= bits.getWordCount()) {
                    return false;
                }
                words[(int) (bit >>> 6)] |= 1L << bit;
            }
            return bits.hasGaps();
        } catch (IOException e) {
            return false;
        }
    }

    private static ByteString gaps(long[] words) {
        ByteString.Output bytes = ByteString.newOutput();
        CodedOutputStream gaps = CodedOutputStream.newInstance(bytes);
        try {
            int next = 0;
            for (int index = 0; index < words.length; index++) {
                for (long left = words[index]; left != 0; left &= left - 1) {
                    int bit = index * Long.SIZE + Long.numberOfTrailingZeros(left);
                    gaps.writeUInt32NoTag(bit - next);
                    next = bit + 1;
                }
            }
            gaps.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteString();
    }
}
