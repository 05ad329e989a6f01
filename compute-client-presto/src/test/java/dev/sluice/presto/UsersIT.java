package dev.sluice.presto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.presto.FileMetastore.Format;
import dev.sluice.testing.presto.Statement;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Testbed.Resolver.class)
final class UsersIT {
    @Test
    void hdfsJudgesTheUserWhomPrestoImpersonates(Testbed testbed) throws IOException {
        testbed.create(Format.ORC, "salaries", List.of("x int"), List.of());
        testbed.stock(Format.ORC).run("INSERT INTO salaries VALUES 1, 2").requireSuccess();
        testbed.cluster.shell("-chown", "alice", "/orc/salaries/*");
        testbed.cluster.shell("-chmod", "600", "/orc/salaries/*");
        Catalogs catalogs = testbed.use(Testbed.OTHER, Format.ORC, "");
        String sql = "SELECT sum(x) FROM salaries";

        catalogs.as("alice").compare(sql).assertServed();
        assertThat(catalogs.as("bob").sluice().run(sql).error()).contains("Permission denied: user=bob");
    }

    @Test
    void theCatalogsAccessControlAndAViewsFilterAndMaskApply(Testbed testbed) {
        Catalogs catalogs = testbed.use(Testbed.OTHER, Format.PARQUET, "");
        testbed.stock(Format.PARQUET)
                .run(
                        "CREATE VIEW masked AS SELECT id, IF(flag, note, '***') AS note FROM other.parquet.items WHERE quantity = 3")
                .requireSuccess();

        assertThat(catalogs.as("mallory")
                        .compare("SELECT count(*) FROM items", false)
                        .statement()
                        .error())
                .startsWith("PERMISSION_DENIED");
        Statement throughView = catalogs.as("bob")
                .sluice()
                .run("SELECT id, note FROM masked WHERE note <> ''")
                .requireSuccess();
        Statement spelledOut = catalogs.stock()
                .run("SELECT id, IF(flag, note, '***') FROM items WHERE quantity = 3 AND IF(flag, note, '***') <> ''");

        new Run(catalogs.sluice(), "SELECT 1", throughView).assertServed();
        assertThat(throughView.result().differenceFrom(spelledOut.result(), false))
                .isEmpty();
    }
}
