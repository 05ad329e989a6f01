package dev.sluice.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FragmentBuilderTest {
    @Test
    void listsEachColumnAndMeasureOnceAndNamesTheFeatures() {
        FragmentBuilder builder = new FragmentBuilder();
        builder.filter(Expressions.call(Function.IS_NULL, Types.BOOLEAN, builder.column("name", Types.STRING)));
        builder.groupBy(builder.column("name", Types.STRING));
        int first = builder.measure(MeasureKind.SUM, builder.column("size", Types.INT32), Types.INT64);
        int again = builder.measure(MeasureKind.SUM, builder.column("size", Types.INT32), Types.INT64);

        Fragment fragment = builder.build();

        assertThat(again).isEqualTo(first);
        assertThat(fragment.getColumnsCount()).isEqualTo(2);
        assertThat(Fragments.outputTypes(fragment)).containsExactly(Types.STRING, Types.INT64);
        assertThat(Features.requiredBy(fragment, FileFormat.PARQUET, UnitAnchor.MIDPOINT))
                .contains("aggregation/1", "function.is_null/1", "measure.sum/1", "type.int32/1", "anchor.midpoint/1")
                .doesNotContain("limit/1")
                .isSubsetOf(Features.ALL);
    }
}
