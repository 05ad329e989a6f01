package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.PolicyExtension.Hook;
import dev.sluice.testing.tables.SharedTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Another extension's row filter and column masks hold, wherever in planning it adds them. */
@ExtendWith(Testbed.Resolver.class)
final class OtherExtensionsIT {
    private static final String UNFILTERED = "SELECT note, count(*), sum(id) FROM guarded GROUP BY note";
    private static final List<String> FILTERED = List.of(
            "SELECT id, note FROM guarded WHERE quantity = 3 AND length(note) = 6",
            "SELECT id, code FROM guarded WHERE quantity = 4 AND substr(code, 1, 1) = '3'",
            "SELECT id, note FROM guarded WHERE quantity > 4 ORDER BY note DESC, id LIMIT 7");
    private static final String LEFT_ALONE = "SELECT count(note), sum(id) FROM guarded WHERE rand(1) < 2 * quantity";

    private static final String JOINED =
            "SELECT /*+ BROADCAST(r) */ g.id, note FROM guarded g JOIN range(40) r ON g.id = r.id * 300";
    private static final Map<String, Run> EXPECTED = new HashMap<>();

    private final Testbed testbed;

    OtherExtensionsIT(Testbed testbed) {
        this.testbed = testbed;
    }

    @ParameterizedTest(name = "{0}, listed first = {1}, adaptive = {2}")
    @CsvSource({
        "ANALYZER,           true,  false, true",
        "ANALYZER,           false, true,  true",
        "STAGE_PREPARATION,  true,  true,  true",
        "STAGE_PREPARATION,  false, true,  false",
        "BEFORE_TRANSITIONS, true,  false, true",
        "BEFORE_TRANSITIONS, true,  true,  false",
        "BEFORE_TRANSITIONS, false, false, false",
        "AFTER_TRANSITIONS,  true,  true,  false",
        "AFTER_TRANSITIONS,  false, false, false"
    })
    void showsOnlyWhatThePolicyAllows(Hook hook, boolean listedFirst, boolean adaptive, boolean runsBeforeSluice) {
        String policy = PolicyExtension.class.getName();
        String sluice = SluiceExtension.class.getName();
        Session session = testbed.separateSession(
                        Map.of("spark.sql.extensions", listedFirst ? policy + "," + sluice : sluice + "," + policy))
                .set(PolicyExtension.HOOK, "")
                .set("spark.sql.adaptive.enabled", Boolean.toString(adaptive))
                .set("spark.sql.adaptive.forceApply", "true");
        session.spark().read().parquet(SharedTable.ITEMS.path()).createOrReplaceTempView("guarded");
        session.set(PolicyExtension.HOOK, hook.name());

        assertGuarded(session, UNFILTERED).assertServed();
        assertGuarded(session, LEFT_ALONE);
        assertGuarded(session, JOINED);
        for (String query : FILTERED) {
            Run run = assertGuarded(session, query);
            if (runsBeforeSluice) {
                run.assertServed();
            } else {
                assertThat(run.handedBack()).containsOnlyKeys("unsupported_scan");
            }
        }
    }

    private Run assertGuarded(Session session, String query) {
        Run expected = EXPECTED.computeIfAbsent(
                query, absent -> testbed.session().runStock("WITH guarded AS (" + PolicyExtension.VIEW + ") " + query));
        Run run = session.run(query);
        assertThat(run.result().rows())
                .as("%s", run.plan())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expected.result().rows());
        return run;
    }
}
