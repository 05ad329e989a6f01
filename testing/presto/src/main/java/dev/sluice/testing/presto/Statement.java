package dev.sluice.testing.presto;

import dev.sluice.testing.cases.QueryResult;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave.
 *
 * @param error the name and message of the error, if it failed
 */
public record Statement(
        String id, QueryResult result, @Nullable String error) {
    public Statement requireSuccess() {
        if (error != null) {
            throw new IllegalStateException(error);
        }
        return this;
    }
}
