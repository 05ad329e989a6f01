package dev.sluice.client.scan;

import static dev.sluice.client.scan.ScriptedAgent.handBack;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is learnt about one owner's scan, in the client or in an agent, never informs another's. */
final class CostScopeTest extends ScriptedAgentsTest {
    @Test
    void namesTheSameScopeToAgentsOnlyForTheSameOwner() throws Exception {
        first.answers(ScriptedAgentsTest::serve);
        for (String name : List.of("one", "another", "one")) {
            owner = name;
            assertThat(read(SPLIT)).isEqualTo(ALL_SERVED);
        }

        List<Long> scopes =
                first.requests.stream().map(ScanRequest::getCostScope).toList();
        assertThat(scopes.get(0)).isNotEqualTo(scopes.get(1)).isEqualTo(scopes.get(2));
    }

    @Test
    void skipsNoSplitOverAnotherOwnersHandBacks() throws Exception {
        settings.put("sluice.mode", "auto");
        settings.put("sluice.min-file-size", "1");
        first.answers(request -> List.of(handBack(0, 300, Reason.NOT_SELECTIVE)));
        owner = "one";
        read(SPLIT);
        read(SPLIT);
        first.answers(ScriptedAgentsTest::serve);

        owner = "another";
        assertThat(read(SPLIT)).isEqualTo(ALL_SERVED);
        owner = "one";
        assertThat(read(SPLIT)).containsExactly("0-300 not_selective");
    }
}
