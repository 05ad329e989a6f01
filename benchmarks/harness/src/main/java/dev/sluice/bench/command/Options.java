package dev.sluice.bench.command;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.network.Link;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Reads, checks and records options. */
public final class Options {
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

    private Options() {}

    static void require(boolean condition, String message) {
        if (!condition) {
            throw new BenchException(message);
        }
    }

    static void requireCores(List<Double> cpus) {
        require(cpus.stream().allMatch(cpu -> cpu > 0 && Double.isFinite(cpu)), "--cpu must be above 0");
    }

    static void requireClients(int clients) {
        require(clients >= 1 && clients <= 1_000, "--clients must be from 1 to 1000");
    }

    public static void requireWritable(String option, @Nullable Path file) {
        require(
                file == null
                        || (Files.isDirectory(file.toAbsolutePath().resolveSibling("")) && !Files.isDirectory(file)),
                option + " must name a file in an existing folder");
    }

    /** For the report: the command's name and every option that has a value, defaults included. */
    static Map<String, Object> describe(CommandSpec command) {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("command", command.name());
        for (OptionSpec option : command.options()) {
            Object value = option.getValue();
            if (value != null && !option.usageHelp()) {
                options.put(option.longestName().substring(2).replace('-', '_'), plain(value));
            }
        }
        return options;
    }

    static String lowerCase(Enum<?> constant) {
        return constant.toString().toLowerCase(Locale.ROOT);
    }

    private static Object plain(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Options::plain).toList();
        } else if (value instanceof Enum<?> constant) {
            return lowerCase(constant);
        }
        return value instanceof Path || value instanceof Link ? value.toString() : value;
    }
}
