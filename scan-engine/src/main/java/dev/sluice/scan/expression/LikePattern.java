package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * LIKE. The pattern is cut at each % into pieces. The first must match at the start and the last at the end, and each
 * piece between is best matched as early as it can be, so nothing is tried twice.
 */
final class LikePattern implements RowFunction.Kernel {
    /** In a piece, stands for _. Any other element is a span of {@link #plain}. */
    private static final long ANY_CODE_POINT = -1;

    private final byte[] plain;
    private final long[][] pieces;

    LikePattern(byte[] pattern) {
        plain = new byte[pattern.length + Long.BYTES];
        List<List<Long>> parsed = new ArrayList<>(List.of(new ArrayList<>()));
        int size = 0;
        int index = 0;
        while (index < pattern.length) {
            List<Long> piece = parsed.getLast();
            byte next = pattern[index++];
            if (next == '%') {
                parsed.add(new ArrayList<>());
            } else if (next == '_') {
                piece.add(ANY_CODE_POINT);
            } else {
                boolean continues = !piece.isEmpty() && piece.getLast() != ANY_CODE_POINT;
                piece.add((continues ? piece.remove(piece.size() - 1) : Text.span(size, 0)) + 1);
                plain[size++] = next == '\\' && index < pattern.length ? pattern[index++] : next;
            }
        }
        pieces = parsed.stream()
                .map(piece -> piece.stream().mapToLong(Long::longValue).toArray())
                .toArray(long[][]::new);
    }

    /** The longest plain bytes between two %, which every match contains. Empty if there are none. */
    byte[] requiredPart() {
        long longest = Arrays.stream(pieces)
                .skip(1)
                .limit(Math.max(pieces.length - 2, 0))
                .flatMapToLong(Arrays::stream)
                .filter(element -> element != ANY_CODE_POINT)
                .reduce(0, (left, right) -> Text.length(right) > Text.length(left) ? right : left);
        return Arrays.copyOfRange(plain, Text.start(longest), Text.end(longest));
    }

    @Override
    public long apply(Vector[] in, int row, Vector out) {
        long span = in[0].values[row];
        return matches(in[0].bytes, Text.start(span), Text.end(span)) ? 1 : 0;
    }

    private boolean matches(byte[] bytes, int start, int end) {
        int position = matchAt(pieces[0], bytes, start, end);
        int last = pieces.length - 1;
        if (last == 0) {
            return position == end;
        }
        for (int index = 1; index < last && position >= 0; index++) {
            position = matchFirst(pieces[index], bytes, position, end, false);
        }
        return position >= 0 && (pieces[last].length == 0 || matchFirst(pieces[last], bytes, position, end, true) >= 0);
    }

    /** Where the piece's earliest match ends, or -1. */
    private int matchFirst(long[] piece, byte[] bytes, int start, int end, boolean toEnd) {
        boolean startsPlain = piece.length > 0 && piece[0] != ANY_CODE_POINT;
        int position = start;
        while (true) {
            position = startsPlain ? Search.find(bytes, position, end, plain, piece[0]) : position;
            if (position < 0) {
                return -1;
            }
            int matchEnd = matchAt(piece, bytes, position, end);
            if (toEnd ? matchEnd == end : matchEnd >= 0) {
                return matchEnd;
            }
            if (position == end) {
                return -1;
            }
            position = startsPlain ? position + 1 : Utf8.advance(bytes, position, end, 1);
        }
    }

    private int matchAt(long[] piece, byte[] bytes, int start, int end) {
        int position = start;
        for (long element : piece) {
            if (element == ANY_CODE_POINT && position < end) {
                position = Utf8.advance(bytes, position, end, 1);
            } else if (element != ANY_CODE_POINT && Search.occursAt(bytes, position, end, plain, element)) {
                position += Text.length(element);
            } else {
                return -1;
            }
        }
        return position;
    }
}
