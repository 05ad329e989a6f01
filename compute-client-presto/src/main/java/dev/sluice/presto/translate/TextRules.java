package dev.sluice.presto.translate;

import com.facebook.presto.common.type.CharType;
import com.facebook.presto.common.type.VarcharType;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Presto's functions on text. */
final class TextRules {
    private static final int MAX_SPLIT_PARTS = 64;

    private TextRules() {}

    /** Presto does not clip a window that starts before the text, and position 0 gives nothing. */
    static Expression substring(Call call) throws DeclinedException {
        int position = saturated(call.number(1));
        int length = call.size() > 2 ? saturated(call.number(2)) : Integer.MAX_VALUE;
        Expression text = call.argument(0);
        Expression window = Calls.call(
                Function.SUBSTRING_CLIPPED,
                Types.STRING,
                text,
                Calls.integer(position),
                Calls.integer(position == 0 ? 0 : Math.max(0, length)));
        if (position >= 0) {
            return window;
        }
        Expression isShorter =
                Calls.test(Function.LESS, Calls.call(Function.LENGTH, Types.INT32, text), Calls.integer(-position));
        return Calls.call(Function.CASE, Types.STRING, isShorter, Calls.text(""), window);
    }

    /** Presto ends its regular expression with {@code $}, which also matches before any line feed. */
    static Expression like(Call call) throws DeclinedException {
        Call pattern = call.inner(1);
        Calls.require(
                pattern.size() > 0 && pattern.inner(0).prestoType() instanceof VarcharType, "a pattern of that type");
        StringBuilder translated = new StringBuilder();
        String escape = pattern.size() > 1 ? pattern.text(1) : "";
        Calls.require(escape.length() <= 1, "an escape of several characters");
        boolean escaped = false;
        boolean endsOpen = false;
        for (char character : pattern.text(0).toCharArray()) {
            boolean isEscape = escape.indexOf(character) >= 0;
            boolean isWildcard = character == '%' || character == '_';
            Calls.require(!escaped || isEscape || isWildcard, "a malformed pattern");
            if (escaped || !isEscape) {
                translated
                        .append(character == '\\' || (escaped && isWildcard) ? "\\" : "")
                        .append(character);
                endsOpen = character == '%' && !escaped;
            }
            escaped = isEscape && !escaped;
        }
        Calls.require(!escaped, "a malformed pattern");
        Expression text = call.argument(0);
        if (call.inner(0).prestoType() instanceof CharType) {
            text = Calls.call(
                    Function.PAD_SPACES,
                    Types.STRING,
                    text,
                    Calls.integer(((CharType) call.inner(0).prestoType()).getLength()));
        }
        Expression whole = Calls.test(Function.LIKE, text, Calls.text(translated.toString()));
        return endsOpen
                ? whole
                : Calls.test(Function.OR, whole, Calls.test(Function.LIKE, text, Calls.text(translated + "\n%")));
    }

    /** Null unless the sides are {@code cardinality(split(text, part, 2))} and 2. */
    static @Nullable Expression containment(Call comparison) throws DeclinedException {
        if (!comparison.inner(0).name().equals("cardinality") || !comparison.has(1, 2L)) {
            return null;
        }
        Call split = comparison.inner(0).inner(0);
        if (!split.name().equals("split")
                || split.size() != 3
                || !split.has(2, 2L)
                || split.text(1).isEmpty()) {
            return null;
        }
        return Calls.test(Function.CONTAINS, split.argument(0), split.argument(1));
    }

    /** A part that does not exist is NULL. */
    static Expression splitPart(Call call) throws DeclinedException {
        String delimiter = call.text(1);
        long number = call.number(2);
        Calls.require(!delimiter.isEmpty() && number >= 1 && number <= MAX_SPLIT_PARTS, "that delimiter or part");
        String enough = "%"
                + String.join(
                        "", Collections.nCopies((int) number - 1, delimiter.replaceAll("[\\\\%_]", "\\\\$0") + "%"));
        Expression text = call.argument(0);
        return Calls.call(
                Function.CASE,
                Types.STRING,
                Calls.test(Function.LIKE, text, Calls.text(enough)),
                Calls.call(Function.SPLIT_PART, Types.STRING, text, Calls.text(delimiter), Calls.integer(number)),
                SpecialForms.nullOf(Types.STRING));
    }

    private static int saturated(long number) {
        return (int) Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, number));
    }
}
