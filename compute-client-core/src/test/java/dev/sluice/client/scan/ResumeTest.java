package dev.sluice.client.scan;

import static dev.sluice.client.scan.ScriptedAgent.batch;
import static dev.sluice.client.scan.ScriptedAgent.commit;
import static dev.sluice.client.scan.ScriptedAgent.handBack;
import static dev.sluice.client.scan.ScriptedAgent.progress;
import static dev.sluice.client.scan.ScriptedAgent.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanResponse;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever agents do, every unit of a split comes exactly once. */
final class ResumeTest extends ScriptedAgentsTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8})
    void resumesOnTheNextReplicaAfterACutAtAnyMessage(int sent) throws Exception {
        first.script = (request, stream) -> {
            serve(request).subList(0, sent).forEach(stream::onNext);
            stream.onError(Status.UNAVAILABLE.asException());
        };
        second.answers(ScriptedAgentsTest::serve);

        assertThat(read(SPLIT)).isEqualTo(ALL_SERVED);
        assertThat(second.requests.get(0).getRange().getStart()).isEqualTo(sent / 3 * 100L);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8})
    void leavesTheRestToTheEngineWhenEveryStreamEndsEarly(int sent) throws Exception {
        first.answers(request -> serve(request).subList(0, sent));

        List<String> expected = new ArrayList<>(ALL_SERVED.subList(0, sent / 3 * 2));
        expected.add(sent / 3 * 100 + "-300 agent_unavailable");
        assertThat(read(SPLIT)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"101, 200", "99, 200", "100, 100", "100, 301"})
    void dropsAUnitWhoseRangeDoesNotFollowTheLast(long start, long end) throws Exception {
        first.answers(request -> List.of(batch("kept"), commit(0, 100), batch("dropped"), commit(start, end)));

        assertThat(read(SPLIT)).containsExactly("kept", "100-300 internal_error");
    }

    @Test
    void dropsTheBatchesOfAHandedBackUnitAndAsksNoOtherReplica() throws Exception {
        first.answers(request ->
                List.of(batch("dropped"), handBack(0, 100, Reason.DIVISION_BY_ZERO), batch("kept"), commit(100, 300)));

        assertThat(read(SPLIT)).containsExactly("0-100 division_by_zero", "kept");
        assertThat(second.requests).isEmpty();
    }

    @Test
    void dropsAUnitWithABatchThatCannotBeDecoded() throws Exception {
        first.answers(request ->
                List.of(batch("kept"), commit(0, 100), batch("dropped"), batch(MALFORMED), commit(100, 300)));

        assertThat(read(SPLIT)).containsExactly("kept", "100-300 internal_error");
    }

    @Test
    void treatsAReasonFromANewerAgentAsAnyOther() throws Exception {
        ScanResponse.Builder response = handBack(0, 300, Reason.CORRUPT_FILE).toBuilder();
        response.getHandBackBuilder().setReasonValue(9999);
        first.answers(request -> List.of(response.build()));

        assertThat(read(SPLIT)).containsExactly("0-300 unsupported_feature");
    }

    @Test
    void givesUpOnSilenceAndOnStuckWorkers() throws Exception {
        settings.put("sluice.agent-timeout", "1s");
        first.stallsAfter(batch("dropped"));
        second.script = progressForever(tick -> 7);

        assertThat(read(SPLIT)).containsExactly("0-300 agent_timeout");
        await().until(() -> first.cancellations.get() == 1 && second.requests.size() == 1);
    }

    @Test
    void spendsOneTimeBudgetOnATricklingAgentAndNoneOnTheNext() throws Exception {
        first.answers(ScriptedAgentsTest::serve);
        assertThat(read(SPLIT)).as("with the connection open").isEqualTo(ALL_SERVED);
        settings.put("sluice.agent-timeout", "600ms");
        first.script = progressForever(tick -> tick);

        assertThat(read(SPLIT)).containsExactly("0-300 agent_timeout");
        assertThat(second.requests).isEmpty();
    }

    @Test
    void usesAnAgentAgainOnceItIsBack() throws Exception {
        int port = first.port();
        first.stop();
        second.stop();
        assertThat(read(SPLIT)).containsExactly("0-300 agent_unavailable");

        first = new ScriptedAgent("127.0.0.1", port);
        first.answers(ScriptedAgentsTest::serve);

        await().until(() -> read(SPLIT).equals(ALL_SERVED));
    }

    @Test
    void renewsRejectedTokensOnce() throws Exception {
        first.answers(request -> List.of(refusal(Reason.TOKEN_REJECTED, 0)));
        second.answers(request -> List.of(refusal(Reason.TOKEN_REJECTED, 0)));

        assertThat(read(SPLIT)).containsExactly("0-300 token_rejected");
        assertThat(first.requests)
                .extracting(request -> request.getFile().getBlocks(0).getToken())
                .hasSize(2)
                .doesNotHaveDuplicates();
        assertThat(second.requests).hasSize(1);
    }

    @Test
    void suppliesTheTailThatAnAgentAsksFor() throws Exception {
        first.answers(request -> switch (request.getFile().getTail().size()) {
            case 0 -> List.of(refusal(Reason.FOOTER_NEEDED, 8));
            case 8 -> List.of(refusal(Reason.FOOTER_NEEDED, 500));
            default -> serve(request);
        });

        assertThat(read(SPLIT)).isEqualTo(ALL_SERVED);
        assertThat(first.requests.get(2).getFile().getTail().toByteArray())
                .isEqualTo(blocks.read(SPLIT.file, 500, 500));
    }

    @Test
    void stopsSupplyingEverLongerTails() throws Exception {
        first.answers(request -> List.of(
                refusal(Reason.FOOTER_NEEDED, request.getFile().getTail().size() + 1)));

        assertThat(read(SPLIT)).containsExactly("0-300 footer_needed");
        assertThat(first.requests).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void failsRatherThanMixTwoVersionsOfAFile(boolean whileRenewingTokens) throws Exception {
        ScanResponse next =
                whileRenewingTokens ? refusal(Reason.TOKEN_REJECTED, 0) : handBack(100, 300, Reason.CORRUPT_FILE);
        first.answers(request -> {
            blocks.generationStamp = 2;
            return List.of(batch("old"), commit(0, 100), next);
        });

        assertThatIOException().isThrownBy(() -> read(SPLIT)).withMessageContaining("was replaced");
        assertThat(first.requests).hasSize(1);
    }

    @Test
    void givesTheEngineAllOfAFileThatChangedBeforeAnyOutput() throws Exception {
        first.answers(request -> {
            blocks.generationStamp = 2;
            return List.of(handBack(0, 100, Reason.CORRUPT_FILE), batch("old"), commit(100, 300));
        });

        assertThat(read(SPLIT)).containsExactly("0-300 file_changed");
    }

    @Test
    void asksNoAgentAboutAFileThatTheLookupDeclines() throws Exception {
        blocks.declinedAs = Reason.FILE_ENCRYPTED;

        assertThat(read(SPLIT)).containsExactly("0-300 file_encrypted");
        assertThat(first.requests).isEmpty();
    }

    private static ScriptedAgent.Script progressForever(LongUnaryOperator workDone) {
        return (request, stream) -> {
            for (long tick = 0; !stream.isCancelled(); tick++) {
                stream.onNext(progress(workDone.applyAsLong(tick)));
                LockSupport.parkNanos(10_000_000);
            }
        };
    }
}
