package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A Hive that was started without Sluice's jar. */
@Tag("long")
@ExtendWith(Testbed.Resolver.class)
final class AddJarIT {
    @Test
    void failsAtOnceAndNamesTheRemedy(Testbed testbed, @TempDir Path folder) throws IOException {
        Map<String, String> settings = testbed.settings();
        settings.put("hive.semantic.analyzer.hook", "");
        settings.put("hive.user.install.directory", testbed.cluster.uri() + "/second-hive");
        String hook = "hive.semantic.analyzer.hook=" + SluiceHook.class.getName();
        String sql = "SELECT count(*) FROM added WHERE id > 1";

        try (SqlClient hive = new SqlClient(HiveUnderTest.startWithoutSluice(settings, folder))) {
            hive.run("CREATE TABLE added (id int) STORED AS ORC");
            hive.run("ADD JAR " + HiveUnderTest.sluiceJar());

            assertThatThrownBy(() -> hive.run(sql, hook))
                    .hasMessageContainingAll("cannot be loaded with ADD JAR", "hive.aux.jars.path");
            assertThat(hive.runStock(sql, hook).text()).isEqualTo("0");
        }
    }
}
