package dev.sluice.spark.read;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator$;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode$;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprValue;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.execution.CodegenSupport;

/**
 * Writes a node's part of a whole-stage loop, in which stock and served rows take turns as {@link TaskRows} has them.
 * Both go through one method that holds the code of the operators above: a second copy of that would have its own limit
 * counters, row ids and random numbers.
 */
public final class FusedScan {
    private final CodegenContext context;
    private final CodegenSupport node;
    private final List<Attribute> columns;
    private final String emit;

    /** Generates the code of the operators above the node. */
    public FusedScan(CodegenContext context, CodegenSupport node, scala.collection.Iterable<Attribute> output) {
        this.context = context;
        this.node = node;
        columns = toJava(output);
        List<String> parameters = new ArrayList<>();
        List<ExprCode> values = new ArrayList<>();
        for (Attribute column : columns) {
            String value = context.freshName("value");
            parameters.add(CodeGenerator$.MODULE$.javaType(column.dataType()) + " " + value);
            ExprValue isNull = FalseLiteral$.MODULE$;
            if (column.nullable()) {
                isNull = JavaCode.isNullVariable(context.freshName("isNull"));
                parameters.add("boolean " + isNull.code());
            }
            values.add(ExprCode$.MODULE$.apply(isNull, JavaCode.variable(value, column.dataType())));
        }
        String name = context.freshName("emit");
        String above = node.consume(context, toScala(values), null);
        emit = context.addNewFunction(
                name,
                "private void " + name + "(" + String.join(", ", parameters) + ") throws java.io.IOException {\n"
                        + above + "\n}",
                false);
    }

    /** Whether the JVM allows a method with these columns as its parameters. */
    public static boolean fits(scala.collection.immutable.List<Attribute> output) {
        CodeGenerator$ generator = CodeGenerator$.MODULE$;
        return generator.isValidParamLength(generator.calculateParamLength(toScala(toJava(output))));
    }

    /** The stock code must drain the stage's input, and go on when that has more. */
    public String loop(String stockCode) {
        String input = context.freshName("input");
        String served = context.freshName("served");
        String row = context.freshName("row");
        context.INPUT_ROW_$eq(row);
        context.currentVars_$eq(null);
        List<ExprCode> values = new ArrayList<>();
        for (Attribute column : columns) {
            values.add(new BoundReference(values.size(), column.dataType(), column.nullable()).genCode(context));
        }
        String supplier = Supplier.class.getName();
        String belowLimit = node.limitNotReachedCond();
        return String.join(
                "\n",
                "scala.collection.Iterator " + input + " = inputs[0];",
                "do {",
                stockCode,
                // The input is the stock RDD's own if the scan was declined after this code was written.
                "if (!(" + input + " instanceof " + supplier + ")) break;",
                supplier + " " + served + " = (" + supplier + ") " + input + ";",
                "InternalRow " + row + " = null;",
                "while (" + belowLimit + " (" + row + " = (InternalRow) " + served + ".get()) != null) {",
                emit(values),
                node.shouldStopCheckCode(),
                "}",
                "} while (" + belowLimit + " " + input + ".hasNext());");
    }

    /** Passes one row on. */
    public String emit(List<ExprCode> values) {
        StringBuilder code = new StringBuilder();
        List<String> arguments = new ArrayList<>();
        for (int index = 0; index < values.size(); index++) {
            ExprCode value = values.get(index);
            code.append(value.code()).append('\n');
            arguments.add(value.value().code());
            if (columns.get(index).nullable()) {
                arguments.add(value.isNull().code());
            }
        }
        return code + emit + "(" + String.join(", ", arguments) + ");";
    }
}
