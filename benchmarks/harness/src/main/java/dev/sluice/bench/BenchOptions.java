package dev.sluice.bench;

import dev.sluice.bench.network.Link;
import dev.sluice.bench.runner.Engine.Format;
import dev.sluice.bench.runner.Runner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that every suite takes. */
final class BenchOptions {
    private static final double SMALLEST_SCALE = 0.001;
    private static final double LARGEST_SCALE = 1_000;

    enum AgentState {
        RUNNING,
        STOPPED,
        KILLED,
        HAND_BACK;

        @Override
        public String toString() {
            return lowerCase(this).replace('_', '-');
        }
    }

    enum Mode {
        AUTO,
        ALWAYS
    }

    static final class LinkConverter implements ITypeConverter<Link> {
        @Override
        public Link convert(String text) {
            try {
                return new Link(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    @Option(names = "--engine", paramLabel = "NAME", description = "spark (the default).")
    Runner.Kind engine = Runner.Kind.SPARK;

    @Option(names = "--format", paramLabel = "NAME", description = "parquet (the default).")
    Format format = Format.PARQUET;

    @Option(
            names = "--link",
            split = ",",
            paramLabel = "RATE",
            defaultValue = "250mbit",
            converter = LinkConverter.class,
            description = "250mbit (the default), 1gbit, another rate, or none. Several are measured in turn.")
    List<Link> links = new ArrayList<>();

    @Option(
            names = "--scale",
            paramLabel = "N",
            description = "The TPC-H scale factor; for logs, the rows in units of 5 million. Default: 2.")
    double scale = 2;

    @Option(names = "--queries", split = ",", paramLabel = "NAME", description = "Only these, such as q1,q6.")
    List<String> queries = new ArrayList<>();

    @Option(names = "--pairs", paramLabel = "N", description = "Measured runs of each side. Default: 3.")
    int pairs = 3;

    @Option(names = "--warmups", paramLabel = "N", description = "Unmeasured runs of each side. Default: 2.")
    int warmups = 2;

    @Option(names = "--control", description = "Also measure stock against stock, to show the noise.")
    boolean control;

    @Option(
            names = "--agent",
            paramLabel = "STATE",
            description = "running (the default), stopped, killed (in mid-query) or hand-back (of every unit).")
    AgentState agent = AgentState.RUNNING;

    @Option(names = "--mode", paramLabel = "MODE", description = "sluice.mode: auto (the default) or always.")
    Mode mode = Mode.AUTO;

    @Option(names = "--agent-set", paramLabel = "KEY=VALUE", description = "An agent setting. cpu is 1 unless set.")
    Map<String, String> agentSettings = new LinkedHashMap<>();

    @Option(names = "--engine-set", paramLabel = "KEY=VALUE", description = "An engine setting, for both sides.")
    Map<String, String> engineSettings = new LinkedHashMap<>();

    @Option(names = "--out", paramLabel = "FILE", description = "Write the figures there as JSON.")
    @Nullable
    Path out;

    /** Fails now for what would otherwise fail after minutes of work. */
    void validate() {
        require(scale >= SMALLEST_SCALE && scale <= LARGEST_SCALE, "--scale must be from 0.001 to 1000");
        require(pairs >= 1, "--pairs must be at least 1");
        require(warmups >= 0, "--warmups must not be negative");
        if (out != null) {
            Path folder = out.toAbsolutePath().resolveSibling("");
            require(
                    Files.isDirectory(folder) && !Files.isDirectory(out),
                    "--out must name a file in an existing folder");
        }
    }

    /** For the report. */
    Map<String, Object> describe(String suite) {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("suite", suite);
        options.put("engine", lowerCase(engine));
        options.put("format", lowerCase(format));
        options.put("scale", scale);
        options.put("pairs", pairs);
        options.put("warmups", warmups);
        options.put("agent", agent.toString());
        options.put("mode", lowerCase(mode));
        options.put("agent_settings", agentSettings);
        options.put("engine_settings", engineSettings);
        return options;
    }

    static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new BenchException(message);
        }
    }
}
