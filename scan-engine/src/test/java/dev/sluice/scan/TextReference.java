package dev.sluice.scan;

import dev.sluice.protocol.Function;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The functions on text for {@link Reference}, in terms of Java's strings. */
final class TextReference {
    private TextReference() {}

    static Object apply(Function function, List<Object> values) {
        List<String> texts = values.stream()
                .filter(String.class::isInstance)
                .map(bytes -> new String(TestFile.bytes((String) bytes), StandardCharsets.UTF_8))
                .toList();
        List<Integer> numbers = values.stream()
                .filter(BigInteger.class::isInstance)
                .map(number -> ((BigInteger) number).intValueExact())
                .toList();
        String text = texts.get(0);
        String second = texts.get(Math.min(1, texts.size() - 1));
        int length = text.codePointCount(0, text.length());
        Object result = switch (function) {
            case SUBSTRING_CLIPPED -> substring(text.codePoints().toArray(), numbers.get(0), numbers.get(1));
            case STARTS_WITH -> Reference.truth(text.startsWith(second));
            case ENDS_WITH -> Reference.truth(text.endsWith(second));
            case CONTAINS -> Reference.truth(text.contains(second));
            case LIKE -> Reference.truth(text.matches(likeToRegex(second)));
            case LENGTH -> BigInteger.valueOf(length);
            case POSITION ->
                BigInteger.valueOf(text.contains(second) ? text.codePointCount(0, text.indexOf(second)) + 1L : 0);
            case UPPER -> text.toUpperCase(Locale.ROOT);
            case LOWER -> text.toLowerCase(Locale.ROOT);
            case TRIM -> text.strip();
            case TRIM_LEFT -> text.stripLeading();
            case TRIM_RIGHT -> text.stripTrailing();
            case CONCAT -> String.join("", texts);
            case REPLACE -> text.replace(second, texts.get(2));
            case SPLIT_PART ->
                List.of(text.split(Pattern.quote(second), -1)).stream()
                        .skip(numbers.get(0) - 1L)
                        .findFirst()
                        .orElse("");
            case PAD_SPACES -> text + " ".repeat(Math.max(numbers.get(0) - length, 0));
            default -> throw new IllegalArgumentException(function.name());
        };
        return result instanceof String made ? Reference.utf8(made) : result;
    }

    private static String substring(int[] codePoints, long position, long length) {
        long first = position > 0 ? position - 1 : position == 0 ? 0 : codePoints.length + position;
        StringBuilder kept = new StringBuilder();
        for (int index = 0; index < codePoints.length; index++) {
            if (index >= first && index < first + length) {
                kept.appendCodePoint(codePoints[index]);
            }
        }
        return kept.toString();
    }

    private static String likeToRegex(String pattern) {
        return Pattern.compile("\\\\?(.)").matcher(pattern).replaceAll(token -> switch (token.group()) {
            case "%" -> ".*";
            case "_" -> ".";
            default -> "[" + token.group(1) + "]";
        });
    }
}
