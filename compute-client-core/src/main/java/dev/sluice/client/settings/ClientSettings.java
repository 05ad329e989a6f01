package dev.sluice.client.settings;

import dev.sluice.protocol.Limits;
import dev.sluice.protocol.OutputBound;
import dev.sluice.protocol.Sizes;
import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code sluice.*} settings of one session, parsed where a query is planned and sent along with its tasks. */
public final class ClientSettings implements Serializable {
    private static final long serialVersionUID = 1;
    private static final long MAX_DEFAULT_BUFFER_BYTES = 256L << 20;
    private static final Pattern DURATION = Pattern.compile("([1-9]\\d{0,6})\\s*(ms|s)");

    /** An engine's settings. */
    public interface Lookup {
        @Nullable
        String get(String key);
    }

    private final Mode mode;
    private final int port;
    private final double maxSelectivity;
    private final long minFileBytes;
    private final long minScanBytes;
    private final Duration estimateTimeout;
    private final Duration agentTimeout;
    /** Null for the default, which depends on the heap of the JVM that runs the task. */
    private final @Nullable Long bufferBytes;

    /**
     * @param prefix what the engine puts before {@code sluice.}, such as {@code spark.}
     * @throws IllegalArgumentException naming the setting, if a value is malformed
     */
    public ClientSettings(String prefix, Lookup lookup) {
        Parser parser = new Parser(prefix + "sluice.", lookup);
        mode = parser.parse("mode", "auto", ClientSettings::parseMode);
        port = parser.parse("port", Integer.toString(Limits.DEFAULT_PORT), ClientSettings::parsePort);
        maxSelectivity = parser.parse("max-selectivity", "0.8", ClientSettings::parseSelectivity);
        minFileBytes = parser.parse("min-file-size", "128k", Sizes::parseBytes);
        minScanBytes = parser.parse("min-scan-size", "1m", Sizes::parseBytes);
        estimateTimeout = parser.parse(
                "estimate-timeout", "100ms", text -> text.equals("0") ? Duration.ZERO : parseDuration(text));
        agentTimeout = parser.parse("agent-timeout", "3s", ClientSettings::parseDuration);
        bufferBytes = parser.parseIfSet("buffer-size", Sizes::parseBytes);
    }

    public Mode mode() {
        return mode;
    }

    public int port() {
        return port;
    }

    /** Smaller files go straight to the engine. */
    public long minFileBytes() {
        return mode == Mode.AUTO ? minFileBytes : 0;
    }

    public double maxSelectivity() {
        return maxSelectivity;
    }

    /** A scan of less, not counting files that are too small, keeps the engine's plan. */
    public long minScanBytes() {
        return minScanBytes;
    }

    /** How long planning may wait for one scan's sample. Zero means that none is taken. */
    public Duration estimateTimeout() {
        return estimateTimeout;
    }

    /** How long an agent may show no sign of work before it is given up. */
    public Duration agentTimeout() {
        return agentTimeout;
    }

    /** How much encoded output this JVM may hold, over all its tasks. */
    public long bufferBytes() {
        return bufferBytes != null
                ? bufferBytes
                : Math.min(MAX_DEFAULT_BUFFER_BYTES, Runtime.getRuntime().maxMemory() / 8);
    }

    public OutputBound outputBound() {
        return OutputBound.newBuilder()
                .setMaxUnitBytes(Math.max(1, bufferBytes() / 4))
                .setMaxSelectivity(mode == Mode.AUTO ? maxSelectivity : 0)
                .build();
    }

    private static Mode parseMode(String text) {
        for (Mode mode : Mode.values()) {
            if (mode.name().equalsIgnoreCase(text)) {
                return mode;
            }
        }
        throw new IllegalArgumentException("expected auto, always or off");
    }

    private static int parsePort(String text) {
        int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > 65535) {
            throw new IllegalArgumentException("expected a port from 1 to 65535");
        }
        return port;
    }

    private static double parseSelectivity(String text) {
        double share = text.matches("\\d*\\.?\\d+([eE]-?\\d+)?") ? Double.parseDouble(text) : 0;
        if (share <= 0 || share > 1) {
            throw new IllegalArgumentException("expected a number above 0 and at most 1");
        }
        return share;
    }

    private static Duration parseDuration(String text) {
        Matcher duration = DURATION.matcher(text.toLowerCase(Locale.ROOT));
        if (!duration.matches()) {
            throw new IllegalArgumentException("expected a time such as 500ms or 3s");
        }
        long amount = Long.parseLong(duration.group(1));
        return duration.group(2).equals("s") ? Duration.ofSeconds(amount) : Duration.ofMillis(amount);
    }

    private static final class Parser {
        private final String prefix;
        private final Lookup lookup;

        Parser(String prefix, Lookup lookup) {
            this.prefix = prefix;
            this.lookup = lookup;
        }

        <T> T parse(String name, String defaultText, Function<String, T> syntax) {
            T value = parseIfSet(name, syntax);
            return value != null ? value : syntax.apply(defaultText);
        }

        <T> @Nullable T parseIfSet(String name, Function<String, T> syntax) {
            String text = lookup.get(prefix + name);
            try {
                return text == null ? null : syntax.apply(text.trim());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "Invalid value '" + text + "' for " + prefix + name + ": " + e.getMessage(), e);
            }
        }
    }
}
