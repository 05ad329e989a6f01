package dev.sluice.estimator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Measure;
import java.io.Serializable;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/**
 * Names a scan in a fixed number of bytes. The user is part of every name, so nothing that one user's scans have shown
 * can reach another's plans.
 */
public final class ScanKey implements Serializable {
    private static final long serialVersionUID = 1;

    /** The same work on the same data. */
    final String exact;

    /** The same work on the same table, but for literals and the choice of files. */
    final String shape;

    /** @param data differs whenever the scan reads other files of the table, or other versions of them */
    public ScanKey(String user, String table, String data, Fragment fragment) {
        exact = digest(fragment, user, table, data);
        shape = digest(withoutLiterals(fragment), user, table);
    }

    /** A name for a fragment in a context, which no other context can be made to share. */
    public static String digest(Fragment fragment, String... context) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (String part : context) {
                digest.update((part.length() + ":" + part).getBytes(UTF_8));
            }
            return Base64.getEncoder().encodeToString(digest.digest(fragment.toByteArray()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    private static Fragment withoutLiterals(Fragment fragment) {
        Fragment.Builder shape = fragment.toBuilder();
        shape.getFiltersBuilderList().forEach(ScanKey::clearLiterals);
        shape.getProjectionsBuilderList().forEach(ScanKey::clearLiterals);
        if (shape.hasAggregation()) {
            shape.getAggregationBuilder().getKeysBuilderList().forEach(ScanKey::clearLiterals);
            for (Measure.Builder measure : shape.getAggregationBuilder().getMeasuresBuilderList()) {
                clearLiterals(measure.getArgumentBuilder());
            }
        }
        return shape.build();
    }

    private static void clearLiterals(Expression.Builder expression) {
        expression.clearLiteral().getArgumentsBuilderList().forEach(ScanKey::clearLiterals);
    }
}
