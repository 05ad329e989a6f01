package dev.sluice.spark.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.StringSplit;
import org.apache.spark.sql.catalyst.expressions.StringSplitSQL;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.CharVarcharCodegenUtils;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;

/** Padding and splitting, which Spark spells with more or other expressions than the protocol. */
final class TextRules {
    private TextRules() {}

    /** What Spark wraps around a CHAR column when it reads one. */
    static Expression charPadding(Call call) throws DeclinedException {
        StaticInvoke source = (StaticInvoke) call.source;
        call.require(source.staticObject() == CharVarcharCodegenUtils.class
                && source.functionName().equals("readSidePadding"));
        return call.as(Function.PAD_SPACES);
    }

    /** With spaces only, as in a comparison of CHAR columns. Longer text is cut. */
    static Expression rightPad(Call call) throws DeclinedException {
        int length = call.literal(1, Integer.class);
        call.require(length > 0 && call.literal(2, UTF8String.class).toString().equals(" "));
        Expression padded = call.as(Function.PAD_SPACES, call.argument(0), Call.integer(length));
        return call.as(Function.SUBSTRING_CLIPPED, padded, Call.integer(1), Call.integer(length));
    }

    /** {@code split_part} is an element of a split at plain text, with '' for one that does not exist. */
    static Expression elementAt(Call call) throws DeclinedException {
        Option<Literal> missing = ((ElementAt) call.source).defaultValueOutOfBound();
        Call split = call.child(0);
        int number = call.literal(1, Integer.class);
        if (missing.isEmpty()) {
            return splitElement(call, number);
        }
        call.require(split.source instanceof StringSplitSQL
                && UTF8String.EMPTY_UTF8.equals(missing.get().value())
                && split.literal(1, UTF8String.class).numBytes() > 0
                && number >= 1);
        return call.as(Function.SPLIT_PART, split.argument(0), split.argument(1), Call.integer(number));
    }

    static Expression arrayItem(Call call) throws DeclinedException {
        return splitElement(call, call.literal(1, Integer.class) + 1);
    }

    private static Expression splitElement(Call call, int number) throws DeclinedException {
        Call split = call.child(0);
        call.require(split.source instanceof StringSplit && split.literal(2, Integer.class) <= 0 && number >= 1);
        String delimiter = PatternRules.plainText(call, split.literal(1, UTF8String.class));
        return call.as(Function.SPLIT_ELEMENT, split.argument(0), Call.text(delimiter), Call.integer(number));
    }
}
