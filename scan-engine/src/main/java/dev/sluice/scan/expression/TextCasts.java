package dev.sluice.scan.expression;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;

/** Casts from and to text. Each engine has its own rules for anything but the plainest forms, so only those are read. */
final class TextCasts {
    private static final int DATE_LENGTH = "2020-07-09".length();
    private static final int LAST_PLAIN_YEAR = 9999;

    private TextCasts() {}

    static Evaluator parse(Evaluator input, Type to) {
        if (to.equals(Types.DATE)) {
            return new RowFunction((in, row, out) -> parseDate(in[0].bytes, in[0].values[row]), input);
        }
        if (Types.isFloating(to)) {
            return new RowFunction((in, row, out) -> parseDouble(in[0].bytes, in[0].values[row]), input);
        }
        int scale = to.getScale();
        return Numbers.fit(
                new RowFunction((in, row, out) -> parseExact(in[0].bytes, in[0].values[row], scale), input), scale, to);
    }

    static Evaluator format(Evaluator input, Type from) {
        return new RowFunction((in, row, out) -> append(format(in[0].values[row], from), out), input);
    }

    /** The digits of {@code -12.5}, at a scale that is not below the text's own. */
    private static long parseExact(byte[] bytes, long span, int scale) {
        int point = findPoint(bytes, span);
        int places = Math.max(Text.end(span) - point - 1, 0);
        Doubt.unless(places <= scale, "text to cast has too many digits behind the point");
        boolean negative = bytes[Text.start(span)] == '-';
        long digits = 0;
        try {
            for (int i = Text.start(span) + (negative ? 1 : 0); i < Text.end(span); i++) {
                digits = i == point ? digits : Math.addExact(Math.multiplyExact(digits, 10), bytes[i] - '0');
            }
            for (; places < scale; places++) {
                digits = Math.multiplyExact(digits, 10);
            }
        } catch (ArithmeticException e) {
            throw Doubt.about("text to cast has too many digits");
        }
        return negative ? -digits : digits;
    }

    private static long parseDouble(byte[] bytes, long span) {
        findPoint(bytes, span);
        String text = new String(bytes, Text.start(span), Text.length(span), StandardCharsets.US_ASCII);
        return Double.doubleToRawLongBits(Double.parseDouble(text));
    }

    /** Checks for a minus, digits, and perhaps a point with more digits. Returns the point's position, or the end. */
    private static int findPoint(byte[] bytes, long span) {
        int end = Text.end(span);
        int first = Text.start(span) + (Text.length(span) > 0 && bytes[Text.start(span)] == '-' ? 1 : 0);
        int point = skipDigits(bytes, first, end);
        boolean plain = point > first
                && (point == end
                        || (bytes[point] == '.' && point + 1 < end && skipDigits(bytes, point + 1, end) == end));
        // Some engines refuse more digits than a decimal has, even if they are leading zeros.
        Doubt.unless(plain && Text.length(span) <= Types.MAX_DECIMAL_PRECISION, "text to cast is not a plain number");
        return point;
    }

    private static int skipDigits(byte[] bytes, int from, int end) {
        int position = from;
        while (position < end && bytes[position] >= '0' && bytes[position] <= '9') {
            position++;
        }
        return position;
    }

    private static long parseDate(byte[] bytes, long span) {
        int start = Text.start(span);
        Doubt.unless(
                Text.length(span) == DATE_LENGTH && bytes[start + 4] == '-' && bytes[start + 7] == '-',
                "text to cast is not a plain date");
        try {
            return LocalDate.of(field(bytes, start, 4), field(bytes, start + 5, 2), field(bytes, start + 8, 2))
                    .toEpochDay();
        } catch (DateTimeException e) {
            throw Doubt.about("text to cast names no day");
        }
    }

    private static int field(byte[] bytes, int start, int length) {
        long value = parseExact(bytes, Text.span(start, length), 0);
        Doubt.unless(value > 0, "text to cast names no day");
        return (int) value;
    }

    private static String format(long value, Type from) {
        if (from.equals(Types.DATE)) {
            LocalDate date = LocalDate.ofEpochDay(value);
            Doubt.unless(date.getYear() >= 1 && date.getYear() <= LAST_PLAIN_YEAR, "a year does not have four digits");
            return date.toString();
        }
        return from.equals(Types.BOOLEAN) ? Boolean.toString(value != 0) : Long.toString(value);
    }

    private static long append(String text, Vector out) {
        return out.appendText(text.getBytes(StandardCharsets.US_ASCII), Text.span(0, text.length()));
    }
}
