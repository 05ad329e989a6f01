package dev.sluice.spark.join;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.jspecify.annotations.Nullable;

/** One input of a join, with what the join's type and equal keys say about its rows. */
final class JoinSide {
    final SparkPlan input;
    /** Only the keys that are equal exactly when they are the same. They pair up with those of the other side. */
    final List<Expression> keys = new ArrayList<>();

    private final BaseJoinExec join;
    private final boolean isLeft;

    private JoinSide(BaseJoinExec join, boolean isLeft) {
        this.join = join;
        this.isLeft = isLeft;
        input = isLeft ? join.left() : join.right();
        keys.addAll(allKeys());
        keys.removeIf(key -> !Keys.isExact(key.dataType()));
    }

    /** Left and right. */
    static List<JoinSide> bothOf(BaseJoinExec join) {
        return Arrays.asList(new JoinSide(join, true), new JoinSide(join, false));
    }

    JoinSide other() {
        return new JoinSide(join, !isLeft);
    }

    List<Expression> allKeys() {
        return toJava(isLeft ? join.leftKeys() : join.rightKeys());
    }

    /** Whether every row of the join comes from one of this side, and none is made up with NULLs in its place. */
    boolean isInEveryRow() {
        JoinType type = join.joinType();
        return type instanceof InnerLike
                || (isLeft ? LeftSemi$.MODULE$.equals(type) || keepsOnlyLeft(type) : RightOuter$.MODULE$.equals(type));
    }

    /** Whether a row of this side that matches nothing has no effect. */
    boolean needsMatch() {
        JoinType type = join.joinType();
        boolean nullAware =
                join instanceof BroadcastHashJoinExec && ((BroadcastHashJoinExec) join).isNullAwareAntiJoin();
        return type instanceof InnerLike
                || LeftSemi$.MODULE$.equals(type)
                || (isLeft ? RightOuter$.MODULE$.equals(type) : keepsOnlyLeft(type) && !nullAware);
    }

    /** A key over this side as one over the other, with the same value in rows that match. Null if there is none. */
    @Nullable
    Expression equalOnOtherSide(Expression key) {
        JoinSide other = other();
        Expression equal = Keys.replace(key, keys, other.keys);
        return Keys.isOver(equal, other.input) ? equal : null;
    }

    /** Whether unmatched rows of the left side count, and those of the right do not. */
    private static boolean keepsOnlyLeft(JoinType type) {
        return LeftOuter$.MODULE$.equals(type) || LeftAnti$.MODULE$.equals(type) || type instanceof ExistenceJoin;
    }
}
