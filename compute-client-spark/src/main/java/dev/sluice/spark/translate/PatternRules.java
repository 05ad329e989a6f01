package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.MultiLikeBase;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** LIKE and regular expressions. A malformed pattern stays in Spark, which raises its own error for it. */
final class PatternRules {
    private static final char ESCAPE = '\\';
    private static final char REPLACEMENT_CHARACTER = 0xFFFD;
    private static final String REGEX_SYNTAX = "\\.[]{}()*+?^$|";

    /**
     * What Java 8, on which Spark 3.5 may run, reads otherwise than an agent's Java: a negated class with a class or an
     * intersection in it, the line break {@code \R}, and a named class when case is ignored.
     */
    private static final Pattern DEPENDS_ON_JAVA_VERSION = Pattern.compile(
            "\\[\\^]?(?:\\\\.|&(?!&)|[^]\\[&\\\\])*+[\\[&]|\\\\R|\\(\\?[a-zA-Z]*i.*\\\\[pP]", Pattern.DOTALL);

    private PatternRules() {}

    static Expression like(Call call) throws DeclinedException {
        return like(call, call.literal(1, UTF8String.class), ((Like) call.source).escapeChar());
    }

    static Expression likeEach(Call call, Function junction, boolean negated) throws DeclinedException {
        List<@Nullable UTF8String> patterns = new ArrayList<>(toJava(((MultiLikeBase) call.source).patterns()));
        List<Expression> tests = new ArrayList<>();
        for (UTF8String pattern : patterns) {
            if (pattern == null) {
                throw call.declined();
            }
            Expression test = like(call, pattern, ESCAPE);
            tests.add(negated ? call.as(Function.NOT, test) : test);
        }
        return tests.size() == 1 ? tests.get(0) : call.as(junction, tests);
    }

    static Expression regex(Call call) throws DeclinedException {
        try {
            Pattern pattern = Pattern.compile(call.literal(1, UTF8String.class).toString());
            call.require(!DEPENDS_ON_JAVA_VERSION.matcher(pattern.pattern()).find());
            return call.as(Function.JAVA_REGEX_FIND, call.argument(0), Call.text(pattern.pattern()));
        } catch (PatternSyntaxException e) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "a malformed regular expression", e);
        }
    }

    /** The one text that a regular expression matches. Declines any other kind of expression. */
    static String plainText(Call call, UTF8String regex) throws DeclinedException {
        StringBuilder plain = new StringBuilder();
        boolean escaped = false;
        for (char next : decode(call, regex)) {
            if (!escaped && next == ESCAPE) {
                escaped = true;
            } else {
                call.require(escaped == (REGEX_SYNTAX.indexOf(next) >= 0));
                plain.append(next);
                escaped = false;
            }
        }
        call.require(!escaped && plain.length() > 0);
        return plain.toString();
    }

    /** Rewrites the pattern with a backslash as its escape character. */
    private static Expression like(Call call, UTF8String pattern, char escape) throws DeclinedException {
        StringBuilder rewritten = new StringBuilder();
        boolean escaped = false;
        for (char next : decode(call, pattern)) {
            if (!escaped && next == escape) {
                escaped = true;
                continue;
            }
            boolean wildcard = next == '%' || next == '_';
            call.require(!escaped || wildcard || next == escape);
            if (next == ESCAPE || (escaped && wildcard)) {
                rewritten.append(ESCAPE);
            }
            rewritten.append(next);
            escaped = false;
        }
        call.require(!escaped);
        return call.as(Function.LIKE, call.argument(0), Call.text(rewritten.toString()));
    }

    /**
     * Spark matches decoded text, where U+FFFD also stands for any malformed bytes, and it quotes the halves of a
     * surrogate pair apart. An agent matches bytes, so patterns with either are declined.
     */
    private static char[] decode(Call call, UTF8String pattern) throws DeclinedException {
        char[] characters = pattern.toString().toCharArray();
        for (char character : characters) {
            call.require(character != REPLACEMENT_CHARACTER && !Character.isSurrogate(character));
        }
        return characters;
    }
}
