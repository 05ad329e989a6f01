package dev.sluice.protocol.join;

import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Limits on some texts. They are cut short, since they travel with every request. */
final class TextBounds {
    private static final int MAX_BYTES = 64;

    private byte @Nullable [] least;
    private byte[] greatest = {};

    void add(byte[] bytes, int offset, int length) {
        int end = offset + Math.min(length, MAX_BYTES);
        if (least == null || compare(bytes, offset, end, least) < 0) {
            least = Arrays.copyOfRange(bytes, offset, end);
        }
        if (compare(bytes, offset, end, greatest) > 0) {
            greatest = Arrays.copyOfRange(bytes, offset, end);
        }
    }

    void describe(JoinFilter.Builder filter) {
        byte[] above = greatest.length < MAX_BYTES ? greatest : afterAllStartingWith(greatest);
        if (least != null && above != null) {
            filter.setMin(Values.ofText(least)).setMax(Values.ofText(above));
        }
    }

    private static byte @Nullable [] afterAllStartingWith(byte[] prefix) {
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (prefix[last] != (byte) 0xFF) {
                byte[] next = Arrays.copyOf(prefix, last + 1);
                next[last]++;
                return next;
            }
        }
        return null;
    }

    private static int compare(byte[] bytes, int start, int end, byte[] other) {
        for (int index = 0; index < Math.min(end - start, other.length); index++) {
            if (bytes[start + index] != other[index]) {
                return (bytes[start + index] & 0xFF) - (other[index] & 0xFF);
            }
        }
        return end - start - other.length;
    }
}
