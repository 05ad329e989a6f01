package dev.sluice.spark.join;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.BroadcastQueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;

/**
 * Puts a {@link SluiceJoinKeysExec} on each file scan whose rows the joins above it restrict. Nothing enters a broadcast
 * from above: Spark plans a broadcast's input a second time for dynamic partition pruning, and the two must match.
 */
public final class JoinFilterPlanner {
    /** Each costs the driver a pass over a broadcast. Those of the nearest joins are kept. */
    private static final int MAX_FILTERS_PER_SCAN = 4;

    /** A broadcast is narrowed by this many others at most, and so to this depth. Their number multiplies at each level. */
    private static final int MAX_CONDITIONS = 2;

    /** Spark walks a broadcast's plan once more for each scan that names it, also within another such broadcast. */
    private static final int MAX_NODES_PER_SOURCE = 100;

    private final BiPredicate<FileSourceScanExec, Expression> isPushable;
    private final boolean takesWeakSources;
    private final boolean crossesShuffles;
    private final IdentityHashMap<SparkPlan, SparkPlan> plannedBroadcasts = new IdentityHashMap<>();

    /**
     * @param isPushable whether agents can filter a scan by a key over its output
     * @param takesWeakSources whether to use keys that are not expected to reject rows
     * @param crossesShuffles whether a retried task may shuffle other rows than its first attempt
     */
    public JoinFilterPlanner(
            BiPredicate<FileSourceScanExec, Expression> isPushable, boolean takesWeakSources, boolean crossesShuffles) {
        this.crossesShuffles = crossesShuffles;
        this.isPushable = isPushable;
        this.takesWeakSources = takesWeakSources;
    }

    /** Exchange reuse must be on, or Spark would run a broadcast again for each scan that reads its keys. */
    public SparkPlan plan(SparkPlan root) {
        SharedShuffles shuffles = new SharedShuffles(root);
        SparkPlan planned;
        do {
            planned = rewrite(root, emptyList(), shuffles);
        } while (shuffles.closeThoseThatDiverged());
        return planned;
    }

    private SparkPlan rewrite(SparkPlan node, List<Restriction> above, SharedShuffles shuffles) {
        if (node instanceof FileSourceScanExec) {
            return attach((FileSourceScanExec) node, above);
        }
        if (node instanceof BroadcastExchangeExec) {
            shuffles.addUnfiltered(input(node));
            return input(node);
        }
        boolean stops = !above.isEmpty()
                && node instanceof ShuffleExchangeExec
                && (!crossesShuffles || shuffles.isClosed(node));
        List<Restriction> arriving = stops ? emptyList() : above;
        List<SparkPlan> children = toJava(node.children());
        for (int i = 0; i < children.size(); i++) {
            List<Restriction> below = node instanceof BaseJoinExec ? ofJoin(node, i, arriving) : new ArrayList<>();
            below.addAll(Travel.toInput(node, i, arriving));
            children.set(i, rewrite(children.get(i), below, shuffles));
        }
        SparkPlan rewritten = node.withNewChildren(toScala(children));
        shuffles.add(node, rewritten);
        return rewritten;
    }

    /** What a join itself asks of one input: keys that its other input can have. */
    private List<Restriction> ofJoin(SparkPlan join, int input, List<Restriction> above) {
        JoinSide side = JoinSide.bothOf((BaseJoinExec) join).get(input);
        JoinSide other = side.other();
        List<Restriction> restrictions = new ArrayList<>();
        if (!side.needsMatch() || !side.allKeys().stream().allMatch(Expression::deterministic)) {
            return restrictions;
        }
        List<Restriction> onOther = Travel.toInput(join, 1 - input, above);
        for (int i = 0; i < side.keys.size(); i++) {
            List<Restriction> conditions = conditionsOn(other.input, other.keys.get(i), onOther);
            boolean toleratesWrongRows = side.allKeys().stream().allMatch(Harmless::isExpression)
                    && conditions.stream().allMatch(condition -> condition.toleratesWrongRows);
            for (KeySource source : KeySources.holding(other.keys.get(i), other.input)) {
                KeySource narrowed = source.meeting(conditions);
                if (Keys.isOver(side.keys.get(i), side.input)
                        && (takesWeakSources || narrowed.isSelective())
                        && isSmall(input(source.broadcast))) {
                    restrictions.add(new Restriction(side.keys.get(i), narrowed, toleratesWrongRows));
                }
            }
        }
        return restrictions;
    }

    /** The restrictions that narrow a broadcast's key. One on the key itself goes on by the other input instead. */
    private static List<Restriction> conditionsOn(SparkPlan input, Expression key, List<Restriction> arriving) {
        List<Restriction> conditions = new ArrayList<>(arriving);
        conditions.removeIf(restriction -> !KeySource.isBroadcast(input)
                || restriction.key.semanticEquals(key)
                || restriction.source.depth() >= MAX_CONDITIONS
                || !restriction.source.isPrompt()
                || !restriction.source.isSelective());
        return conditions.subList(0, Math.min(MAX_CONDITIONS, conditions.size()));
    }

    private static boolean isSmall(SparkPlan plan) {
        AtomicInteger nodes = new AtomicInteger();
        return !plan.exists(node -> nodes.incrementAndGet() > MAX_NODES_PER_SOURCE);
    }

    private SparkPlan attach(FileSourceScanExec scan, List<Restriction> restrictions) {
        List<SparkPlan> children = new ArrayList<>(singletonList(scan));
        List<KeyTest> tests = new ArrayList<>();
        for (Restriction restriction : restrictions) {
            if (tests.size() < MAX_FILTERS_PER_SCAN && isPushable.test(scan, restriction.key)) {
                KeyTest test = restriction.bind(scan, broadcast -> position(input(broadcast), children));
                if (!tests.contains(test)) {
                    tests.add(test);
                }
            }
        }
        if (tests.isEmpty()) {
            return scan;
        }
        SparkPlan node = new SluiceJoinKeysExec(toScala(children), tests);
        node.copyTagsFrom(scan);
        return node;
    }

    /** The same node for every user of a broadcast, or for a stage one that shares its result. */
    private SparkPlan input(SparkPlan broadcast) {
        if (broadcast instanceof BroadcastQueryStageExec) {
            BroadcastQueryStageExec stage = (BroadcastQueryStageExec) broadcast;
            return stage.newReuseInstance(stage.id(), stage.output());
        }
        SparkPlan planned = plannedBroadcasts.get(broadcast);
        if (planned == null) {
            planned = broadcast.mapChildren(this::plan);
            plannedBroadcasts.put(broadcast, planned);
        }
        return planned;
    }

    private static int position(SparkPlan input, List<SparkPlan> children) {
        for (int i = 1; i < children.size(); i++) {
            if (children.get(i).sameResult(input)) {
                return i;
            }
        }
        children.add(input);
        return children.size() - 1;
    }
}
