package dev.sluice.testing.cases;

import dev.sluice.testing.Checkout;
import dev.sluice.testing.cases.SqlCase.Flag;
import dev.sluice.testing.cases.SqlCase.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the cases in {@code testing/cases/*.sql}. A case is a header and the lines up to the next one:
 *
 * <pre>
 * -- A comment.
 * [name] served | handed back REASON | not pushed REASON, then any flags, each after a comma
 * SELECT ...
 * </pre>
 */
public final class SqlCases {
    private static final String ENDING = ".sql";
    private static final Pattern CASE = Pattern.compile(
            "\\[(?<name>\\w+)] (?:served|(?<outcome>handed back|not pushed) (?<reason>[a-z0-9_]+))"
                    + "(?<flags>(?:, [a-z ]+)*)\\n(?<sql>\\s*\\S.*)",
            Pattern.DOTALL);

    private SqlCases() {}

    public static List<SqlCase> all() throws IOException {
        List<SqlCase> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(Checkout.resolve("testing/cases"))) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(ENDING)) {
                    cases.addAll(parse(name.substring(0, name.length() - ENDING.length()), Files.readString(file)));
                }
            }
        }
        return cases;
    }

    static List<SqlCase> parse(String group, String text) {
        String uncommented = text.lines().filter(line -> !line.startsWith("--")).collect(Collectors.joining("\n"));
        List<SqlCase> cases = Arrays.stream(uncommented.split("(?m)^(?=\\[)"))
                .filter(block -> !block.isBlank())
                .map(block -> parseCase(group, block))
                .toList();
        Set<String> names = new HashSet<>();
        for (SqlCase sqlCase : cases) {
            if (!names.add(sqlCase.name())) {
                throw new IllegalArgumentException("Two cases are named " + sqlCase.name());
            }
        }
        return cases;
    }

    private static SqlCase parseCase(String group, String block) {
        Matcher parts = CASE.matcher(block);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Malformed case in " + group + ENDING + ": " + block.strip());
        }
        String name = group + "/" + parts.group("name");
        Set<Flag> flags = Arrays.stream(parts.group("flags").split(", "))
                .filter(flag -> !flag.isEmpty())
                .map(flag -> constant(Flag.class, flag, name))
                .collect(Collectors.toUnmodifiableSet());
        Outcome outcome = constant(Outcome.class, Objects.requireNonNullElse(parts.group("outcome"), "served"), name);
        String reason = Objects.requireNonNullElse(parts.group("reason"), "");
        return new SqlCase(name, parts.group("sql").strip(), outcome, reason, flags);
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String words, String caseName) {
        try {
            return Enum.valueOf(type, words.strip().replace(' ', '_').toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Case " + caseName + " has the unknown flag '" + words + "'", e);
        }
    }
}
