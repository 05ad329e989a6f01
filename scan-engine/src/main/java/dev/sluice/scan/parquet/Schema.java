package dev.sluice.scan.parquet;

import dev.sluice.protocol.Column;
import dev.sluice.protocol.Matching;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Finds a fragment's columns in a file's schema. */
final class Schema {
    /**
     * A stored column.
     *
     * @param index the column chunk's position in each row group
     * @param definitionLevel the level of a row that has a value: the number of optional fields on the path
     */
    record Leaf(int index, SchemaElement element, List<String> path, int definitionLevel) {}

    private static final class Node {
        final SchemaElement element;
        final int firstLeaf;
        final Map<String, List<Node>> children;
        int childrenToCome;

        Node(SchemaElement element, int firstLeaf) {
            this.element = element;
            this.firstLeaf = firstLeaf;
            childrenToCome = element.getNum_children();
            children = childrenToCome > 0 ? new HashMap<>() : Map.of();
        }
    }

    private final boolean caseSensitive;
    private final boolean byPosition;
    private final Node root;
    private final List<String> topLevelNames = new ArrayList<>();
    private int leafCount;

    /** The elements are the schema's tree in depth-first order, starting with its root. */
    Schema(List<SchemaElement> elements, ReadOptions options) {
        caseSensitive = options.getCaseSensitive();
        byPosition = options.getMatching() == Matching.MATCHING_BY_POSITION;
        requireTree(!elements.isEmpty());
        root = new Node(elements.get(0), 0);
        requireTree(root.childrenToCome > 0);
        Deque<Node> open = new ArrayDeque<>(List.of(root));
        for (SchemaElement element : elements.subList(1, elements.size())) {
            requireTree(!open.isEmpty());
            Node parent = open.getFirst();
            Node node = new Node(element, leafCount);
            parent.children
                    .computeIfAbsent(key(element.getName()), name -> new ArrayList<>(1))
                    .add(node);
            if (parent == root) {
                topLevelNames.add(element.getName());
            }
            if (--parent.childrenToCome == 0) {
                open.removeFirst();
            }
            if (element.isSetType()) {
                leafCount++;
            } else if (node.childrenToCome > 0) {
                open.addFirst(node);
            }
        }
        requireTree(leafCount > 0 && open.isEmpty());
    }

    int leafCount() {
        return leafCount;
    }

    /** Null if the file lacks the column. */
    @Nullable
    Leaf find(Column column) {
        Node node = root;
        List<String> path = new ArrayList<>();
        int level = 0;
        for (PathStep step : column.getPathList()) {
            boolean isStruct = !node.element.isSetType()
                    && !node.element.isSetConverted_type()
                    && !node.element.isSetLogicalType();
            requireMatch(node == root || isStruct);
            String name = byPosition && node == root ? topLevelName(step.getPosition()) : step.getName();
            List<Node> matches = name == null ? null : node.children.get(key(name));
            if (matches == null) {
                return null;
            }
            node = matches.get(0);
            FieldRepetitionType repetition = node.element.getRepetition_type();
            requireMatch(matches.size() == 1 && repetition != null && repetition != FieldRepetitionType.REPEATED);
            path.add(node.element.getName());
            level += repetition == FieldRepetitionType.OPTIONAL ? 1 : 0;
        }
        requireMatch(node.element.isSetType());
        return new Leaf(node.firstLeaf, node.element, path, level);
    }

    private @Nullable String topLevelName(int position) {
        return position >= 0 && position < topLevelNames.size() ? topLevelNames.get(position) : null;
    }

    private String key(String name) {
        return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
    }

    private static void requireTree(boolean condition) {
        if (!condition) {
            throw HandBackException.corrupt("the schema is not a tree with columns");
        }
    }

    private static void requireMatch(boolean condition) {
        if (!condition) {
            throw new HandBackException(
                    Reason.SCHEMA_MISMATCH, "a column is nested otherwise, or its name is ambiguous");
        }
    }
}
