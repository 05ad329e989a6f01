package dev.sluice.client.scan;

import static dev.sluice.client.scan.ScriptedAgent.handBack;
import static dev.sluice.client.scan.ScriptedAgent.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.protocol.Reason;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the client offers in auto mode, and what it does with the answers. */
final class CostDecisionTest extends ScriptedAgentsTest {
    @BeforeEach
    void weighCosts() {
        settings.put("sluice.mode", "auto");
        settings.put("sluice.min-file-size", "1");
        second.answers(request -> List.of(refusal(Reason.ENGINE_FASTER, 0)));
    }

    @Test
    void asksAgainWhenARefusedSplitIsNeeded() throws Exception {
        first.answers(request -> List.of(refusal(Reason.ENGINE_FASTER, 0)));
        try (ScanReader reader = open(SPLIT)) {
            await().until(() -> second.requests.size() == 1);
            first.answers(ScriptedAgentsTest::serve);

            assertThat(drain(reader)).isEqualTo(ALL_SERVED);
        }
    }

    @Test
    void readsRawWhatEveryAgentRefusesAndThenKnowsItsCost() throws Exception {
        first.answers(request -> List.of(refusal(Reason.ENGINE_FASTER, 0)));
        assertThat(read(SPLIT)).containsExactly("0-300 engine_faster");
        assertThat(first.requests)
                .allMatch(
                        request -> request.hasRawCost() && !request.getRawCost().hasEngineNanos());

        first.requests.clear();
        first.answers(ScriptedAgentsTest::serve);
        assertThat(read(SPLIT)).isEqualTo(ALL_SERVED);
        assertThat(first.requests.get(0).getRawCost().getEngineNanos()).isPositive();
    }

    @Test
    void remembersHandBacksUnlessTheModeIsAlways() throws Exception {
        first.answers(request -> List.of(handBack(0, 300, Reason.NOT_SELECTIVE)));
        for (String mode : List.of("auto", "always")) {
            settings.put("sluice.mode", mode);
            first.requests.clear();
            for (int query = 0; query < 6; query++) {
                assertThat(read(SPLIT)).containsExactly("0-300 not_selective");
            }
            assertThat(first.requests).hasSize(mode.equals("auto") ? 3 : 6);
        }
        assertThat(first.requests).noneMatch(request -> request.hasRawCost());
    }
}
