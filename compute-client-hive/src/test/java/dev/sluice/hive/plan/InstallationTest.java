package dev.sluice.hive.plan;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.client.DeclinedException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class InstallationTest {
    @ParameterizedTest
    @ValueSource(strings = {"2.3.10", "3.1.2", "4.1.1", "Unknown"})
    void staysOffOnAVersionThatWasNotTested(String version) {
        assertThatThrownBy(() -> Installation.requireTested(version))
                .isInstanceOf(DeclinedException.class)
                .hasMessage("Hive " + version + " is not one of [3.1.3, 4.0.1, 4.1.0, 4.2.0, 4.2.1]");
    }

    @Test
    void needsItsJarAmongThoseThatTasksGet() throws DeclinedException {
        HiveConf hive = onACluster();
        assertThatThrownBy(() -> Installation.requireUsable(hive)).hasMessageContaining("hive.aux.jars.path");
        hive.setAuxJars("file:///opt/other.jar,file://" + thisJar());
        Installation.requireUsable(hive);
    }

    @Test
    void namesTheRemedyForAJarThatASessionAdded() throws SemanticException {
        HiveConf hive = onACluster();
        Installation.rejectSessionJar(hive, "/opt/other.jar");
        assertThatThrownBy(() -> Installation.rejectSessionJar(hive, thisJar()))
                .isInstanceOf(SemanticException.class)
                .hasMessageContaining("list the Sluice jar in hive.aux.jars.path");
    }

    private static HiveConf onACluster() {
        HiveConf hive = new HiveConf();
        hive.setBoolean("tez.local.mode", false);
        return hive;
    }

    private static String thisJar() {
        return new Path(Installation.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .toString();
    }
}
