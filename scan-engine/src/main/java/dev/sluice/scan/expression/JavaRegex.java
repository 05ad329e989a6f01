package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * JAVA_REGEX_FIND. Java's matcher backtracks, so it gets a view of the text that counts every look at a character and
 * gives up at a limit. A pattern that could loop without looking is not run at all.
 */
final class JavaRegex implements RowFunction.Kernel, CharSequence {
    private static final int STEPS_PER_CHARACTER = 200;
    private static final int MAX_PATTERN_LENGTH = 1_000;

    /** Each group may match nothing in several ways, and those multiply without a look at the text. */
    private static final int MAX_CHOICES = 12;

    /** A counted repeat of something that may be empty: a group, an anchor, a back reference or another repeat. */
    private static final Pattern COUNTED_EMPTY =
            Pattern.compile("(^|[)(|^$}?*+>]|\\\\[bBAGzZE\\d])[\\s#]*\\{|\\(\\?[a-zA-Z-]*x");

    private final Matcher matcher;
    private byte[] bytes = new byte[0];
    private int start;
    private int length;
    private long stepsLeft;

    JavaRegex(String pattern) {
        long choices = pattern.chars()
                .filter(character -> "|?*{".indexOf(character) >= 0)
                .count();
        Doubt.unless(
                pattern.length() <= MAX_PATTERN_LENGTH
                        && choices <= MAX_CHOICES
                        && !COUNTED_EMPTY.matcher(pattern).find(),
                "a regular expression might run for long");
        try {
            matcher = Pattern.compile(pattern).matcher("");
        } catch (PatternSyntaxException e) {
            throw Doubt.about("a regular expression is malformed");
        }
    }

    @Override
    public long apply(Vector[] in, int row, Vector out) {
        bytes = in[0].bytes;
        start = Text.start(in[0].values[row]);
        length = Text.length(in[0].values[row]);
        Doubt.unless(Utf8.isAscii(bytes, start, start + length), "a regular expression met text that is not ASCII");
        stepsLeft = (length + 1L) * STEPS_PER_CHARACTER;
        try {
            return matcher.reset(this).find() ? 1 : 0;
        } catch (StackOverflowError e) {
            throw Doubt.about("a regular expression recursed too deeply");
        }
    }

    @Override
    public char charAt(int index) {
        Doubt.unless(--stepsLeft >= 0, "a regular expression took too many steps");
        return (char) bytes[start + Objects.checkIndex(index, length)];
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return toString().substring(from, to);
    }

    @Override
    public String toString() {
        return new String(bytes, start, length, StandardCharsets.US_ASCII);
    }
}
