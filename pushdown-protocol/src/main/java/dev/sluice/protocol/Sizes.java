package dev.sluice.protocol;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the sizes in agent and client settings, so that both accept the same spellings. */
public final class Sizes {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?)\\s*(?:([kmgt])(?:i?b|i)?|b)?");

    private Sizes() {}

    /** Units are powers of 1024, however they are written: {@code 2g}, {@code 2G}, {@code 2GB}, {@code 2 GiB}. */
    public static long parseBytes(String text) {
        Matcher size = SIZE.matcher(text.trim().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("expected a size such as 512m or 2g");
        }
        int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
        return new BigDecimal(size.group(1))
                .multiply(BigDecimal.valueOf(1L << (10 * power)))
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }
}
