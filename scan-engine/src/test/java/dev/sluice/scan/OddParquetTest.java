package dev.sluice.scan;

import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.TestFile.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import dev.sluice.scan.TestFile.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

/** Valid files of a kind that Spark reads but does not write. */
class OddParquetTest {
    private static final int MAGIC_BYTES = 4;

    @Test
    void unsignedIntegersAreReadAsTheNextWiderType() {
        Field bytes = new Field("c", "optional int32 %s (INTEGER(8,false))", Types.INT16);
        Field words = new Field("c", "optional int32 %s (INTEGER(32,false))", Types.INT64);
        Field longs = new Field("c", "optional int64 %s (INTEGER(64,false))", Types.decimal(20, 0));

        assertThat(above(1, bytes, 1, 255)).containsExactly(row(255));
        assertThat(above(1, words, 1, -1)).containsExactly(row(0xFFFF_FFFFL));
        assertThat(above(1, longs, 1, -1))
                .containsExactly(row(BigInteger.TWO.pow(64).subtract(BigInteger.ONE)));
    }

    @Test
    void anEmptyRowGroupAmongOthersAddsNothing() {
        byte[] file = Fixtures.withFooter(Fixtures.numbered(4, 2), footer -> {
            RowGroup empty = footer.getRow_groups().get(0).deepCopy().setNum_rows(0);
            empty.getColumns()
                    .forEach(chunk -> chunk.getMeta_data()
                            .setNum_values(0)
                            .setData_page_offset(0)
                            .setTotal_compressed_size(0));
            footer.getRow_groups().add(1, empty);
        });

        assertThat(ScanResult.of(file, Fixtures.select(ID)).served()).containsExactly(row(0), row(1), row(2), row(3));
    }

    @Test
    void anEmptyDictionaryMayComeBeforePlainPages() throws IOException {
        byte[] plain =
                TestFile.write(List.of(ID), List.of(row(1), row(2)), options -> options.withDictionaryEncoding(false));
        ByteArrayOutputStream spliced = new ByteArrayOutputStream();
        spliced.write(plain, 0, MAGIC_BYTES);
        Util.writePageHeader(
                new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                        .setDictionary_page_header(new DictionaryPageHeader(0, Encoding.PLAIN)),
                spliced);
        int dataStart = spliced.size();
        spliced.write(plain, MAGIC_BYTES, plain.length - MAGIC_BYTES);
        byte[] file = Fixtures.withFooter(spliced.toByteArray(), footer -> {
            ColumnMetaData chunk =
                    footer.getRow_groups().get(0).getColumns().get(0).getMeta_data();
            chunk.setDictionary_page_offset(MAGIC_BYTES)
                    .setData_page_offset(dataStart)
                    .setTotal_compressed_size(chunk.getTotal_compressed_size() + dataStart - MAGIC_BYTES);
        });

        assertThat(ScanResult.of(file, Fixtures.selectWhere(ID, Function.EQUAL, 2))
                        .served())
                .containsExactly(row(2));
    }

    private static List<List<Object>> above(long limit, Field field, Object... stored) {
        return ScanResult.of(Fixtures.oneColumn(field, stored), Fixtures.selectWhere(field, Function.GREATER, limit))
                .served();
    }
}
