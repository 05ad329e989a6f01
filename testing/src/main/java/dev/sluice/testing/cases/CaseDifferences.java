package dev.sluice.testing.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Where an engine's wording or outcome of a shared case is not Spark's. They are in the resource
 * {@code shared-cases.properties}: an outcome under the case's name, and a query under that name and {@code .sql}.
 */
public final class CaseDifferences {
    private final Properties listed = new Properties();

    public CaseDifferences(Class<?> test) {
        try (InputStream in = requireNonNull(test.getResourceAsStream("/shared-cases.properties"))) {
            listed.load(new InputStreamReader(in, UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String sql(SqlCase sqlCase) {
        return listed.getProperty(sqlCase.name() + ".sql", sqlCase.sql());
    }

    /** In the words of a case's header. A key may start with a scope and a slash, and earlier scopes win. */
    public String outcome(SqlCase sqlCase, String... scopes) {
        return Stream.concat(Stream.of(scopes).map(scope -> scope + "/"), Stream.of(""))
                .map(scope -> listed.getProperty(scope + sqlCase.name()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(stated(sqlCase));
    }

    private static String stated(SqlCase sqlCase) {
        String outcome = switch (sqlCase.outcome()) {
            case SERVED -> "served";
            case HANDED_BACK -> "handed back " + sqlCase.reason();
            case NOT_PUSHED -> "not pushed " + sqlCase.reason();
        };
        return outcome + (sqlCase.has(SqlCase.Flag.AGGREGATE_PUSHED) ? ", aggregate pushed" : "");
    }
}
