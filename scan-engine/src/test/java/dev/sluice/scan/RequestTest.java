package dev.sluice.scan;

import static dev.sluice.protocol.Expressions.call;
import static dev.sluice.protocol.Expressions.literal;
import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.TestFile.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.failure.RefusalException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequestTest {
    private static final byte[] FILE = Fixtures.numbered(2, 2);
    private static final Fragment SELECT = Fixtures.select(ID);
    private static final Expression COLUMN = SELECT.getProjections(0);

    @Test
    void parametersTakeTheSplitsValues() {
        Expression sum = call(Function.ADD, Types.INT64, COLUMN, Expressions.parameter(Types.INT64, 0));
        ScanRequest request = ScanResult.request(
                        FILE, SELECT.toBuilder().setProjections(0, sum).build())
                .addParameters(Values.ofInteger(40))
                .build();

        assertThat(ScanResult.of(FILE, request, 1 << 24).served()).containsExactly(row(40), row(41));
    }

    @Test
    void anUnknownFeatureIsRefused() {
        assertRefused(
                ScanResult.request(FILE, SELECT).addRequiredFeatures("function.add/2"), Reason.UNSUPPORTED_FEATURE);
    }

    @Test
    void illFormedExpressionsAreRefused() {
        Expression deep = COLUMN;
        for (int level = 0; level < Expressions.MAX_DEPTH; level++) {
            deep = call(Function.NEGATE, Types.INT64, deep);
        }
        for (Expression expression : List.of(
                deep,
                Expression.getDefaultInstance(),
                COLUMN.toBuilder().setColumn(1).build(),
                COLUMN.toBuilder().setType(Types.STRING).build(),
                Expressions.parameter(Types.INT64, 0),
                literal(Types.STRING, Values.ofInteger(1)),
                literal(Types.BOOLEAN, Values.ofInteger(2)),
                literal(Types.decimal(39, 0), Values.ofInteger(2)),
                call(Function.ADD, Types.INT64, COLUMN),
                call(Function.ADD, Types.INT64, COLUMN, COLUMN).toBuilder()
                        .setFunctionValue(9_999)
                        .build())) {
            assertRefused(
                    ScanResult.request(FILE, SELECT)
                            .setFragment(SELECT.toBuilder().setProjections(0, expression)),
                    Reason.INVALID_REQUEST);
        }
    }

    private static void assertRefused(ScanRequest.Builder request, Reason reason) {
        assertThatExceptionOfType(RefusalException.class)
                .isThrownBy(() -> ScanResult.of(FILE, request.build(), 1 << 24))
                .satisfies(refusal -> assertThat(refusal.refusal().getReason()).isEqualTo(reason));
    }
}
