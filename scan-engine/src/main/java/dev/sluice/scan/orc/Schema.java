package dev.sluice.scan.orc;

import dev.sluice.protocol.Column;
import dev.sluice.protocol.Matching;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/** Finds a fragment's columns in a file's schema. A column's number is its place in the tree, depth first. */
final class Schema {
    /**
     * A stored column.
     *
     * @param path the numbers of the structs below the root that lead to the column, then its own
     */
    record Leaf(List<Integer> path, OrcProto.Type type) {
        int column() {
            return path.getLast();
        }
    }

    private static final String PLACEHOLDER_PREFIX = "_col";
    private static final Pattern PLACEHOLDER = Pattern.compile(PLACEHOLDER_PREFIX + "\\d+");
    /** Engines read only the last of these from a file of a transactional Hive table, as if it were the root. */
    private static final List<String> TRANSACTION_FIELDS =
            List.of("operation", "originaltransaction", "bucket", "rowid", "currenttransaction", "row");

    private static final Set<OrcProto.Type.Kind> UNCOMMON_KINDS =
            Set.of(OrcProto.Type.Kind.UNION, OrcProto.Type.Kind.TIMESTAMP_INSTANT);

    private final List<OrcProto.Type> types;
    private final boolean caseSensitive;
    private final boolean byPosition;
    private final boolean plain;

    Schema(List<OrcProto.Type> types, ReadOptions options) {
        this.types = types;
        caseSensitive = options.getCaseSensitive();
        plain = options.hasPlainReading();
        requireTree(!types.isEmpty());
        List<String> names = struct(0).getFieldNamesList();
        requireMatch(!names.isEmpty());
        if (names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList().equals(TRANSACTION_FIELDS)) {
            throw new HandBackException(Reason.UNSUPPORTED_FORMAT, "the file belongs to a transactional table");
        }
        byPosition = options.getMatching() == Matching.MATCHING_BY_POSITION
                || (options.getMatching() == Matching.MATCHING_BY_POSITION_IF_UNNAMED && arePlaceholders(names));
        if (byPosition && options.hasMaxPositionalColumns() && names.size() > options.getMaxPositionalColumns()) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "the file has more columns than its table");
        }
        if (options.getBasicTypesOnly() && types.stream().anyMatch(type -> UNCOMMON_KINDS.contains(type.getKind()))) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "the file has a type that the engine lacks");
        }
    }

    /** Null if the file lacks the column. As in Apache ORC, fields below the top level always match by name. */
    @Nullable
    Leaf find(Column column) {
        List<Integer> path = new ArrayList<>();
        int parent = 0;
        for (PathStep step : column.getPathList()) {
            OrcProto.Type struct = struct(parent);
            int field = byPosition && parent == 0
                    ? step.getPosition()
                    : indexOf(struct, step.getName(), caseSensitive || (plain && parent == 0));
            if (field < 0 || field >= struct.getSubtypesCount()) {
                return null;
            }
            int child = struct.getSubtypes(field);
            requireTree(child > parent && child < types.size());
            path.add(child);
            parent = child;
        }
        OrcProto.Type type = types.get(parent);
        boolean isBounded = type.getKind() == OrcProto.Type.Kind.CHAR || type.getKind() == OrcProto.Type.Kind.VARCHAR;
        return new Leaf(
                path,
                plain && isBounded
                        ? type.toBuilder().setKind(OrcProto.Type.Kind.STRING).build()
                        : type);
    }

    /** Engines disagree on a file whose names only begin like placeholders. */
    private static boolean arePlaceholders(List<String> names) {
        boolean exactly = names.stream().allMatch(PLACEHOLDER.asMatchPredicate());
        requireMatch(exactly || !names.stream().allMatch(name -> name.startsWith(PLACEHOLDER_PREFIX)));
        return exactly;
    }

    private OrcProto.Type struct(int column) {
        OrcProto.Type type = types.get(column);
        requireMatch(type.getKind() == OrcProto.Type.Kind.STRUCT);
        requireTree(type.getFieldNamesCount() == type.getSubtypesCount());
        return type;
    }

    private int indexOf(OrcProto.Type struct, String name, boolean exactly) {
        String wanted = fold(name, exactly);
        int found = -1;
        for (int field = 0; field < struct.getFieldNamesCount(); field++) {
            String stored = struct.getFieldNames(field);
            // Apache ORC takes backquotes in a stored name for quoting.
            requireMatch(!stored.startsWith("`"));
            if (fold(stored, exactly).equals(wanted)) {
                requireMatch(found < 0);
                found = field;
            }
        }
        return found;
    }

    private static String fold(String name, boolean exactly) {
        return exactly ? name : name.toLowerCase(Locale.ROOT);
    }

    private static void requireTree(boolean condition) {
        if (!condition) {
            throw HandBackException.corrupt("the types do not form a tree");
        }
    }

    private static void requireMatch(boolean condition) {
        if (!condition) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "a column is not in a struct, or names are ambiguous");
        }
    }
}
