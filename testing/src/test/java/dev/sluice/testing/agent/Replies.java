package dev.sluice.testing.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.batch.BatchReader;
import java.util.ArrayList;
import java.util.List;

/** Everything that an agent answered to a request, but for its progress messages. */
record Replies(ScanRequest request, List<ScanResponse> responses) {
    /** The first column of the committed rows. It also checks that the ranges cover the split without a gap. */
    List<Long> committedValues() {
        Fragment fragment = request.getFragment();
        BatchReader reader = new BatchReader(
                fragment.hasAggregation()
                        ? List.of(Types.INT64)
                        : fragment.getProjectionsList().stream()
                                .map(Expression::getType)
                                .toList());
        List<Long> committed = new ArrayList<>();
        List<Long> pending = new ArrayList<>();
        long covered = request.getRange().getStart();
        for (ScanResponse response : responses) {
            assertThat(response.hasRefusal()).as(response::toString).isFalse();
            if (response.hasBatch()) {
                int rows = reader.read(response.getBatch().asReadOnlyByteBuffer());
                for (int row = 0; row < rows; row++) {
                    pending.add(reader.column(0).getLong(row));
                }
                continue;
            }
            var range = response.hasCommit()
                    ? response.getCommit().getRange()
                    : response.getHandBack().getRange();
            assertThat(range.getStart()).isEqualTo(covered);
            covered = range.getEnd();
            if (response.hasCommit()) {
                committed.addAll(pending);
            }
            pending.clear();
        }
        assertThat(covered).isEqualTo(request.getRange().getEnd());
        return committed;
    }

    List<Reason> handBacks() {
        return responses.stream()
                .filter(ScanResponse::hasHandBack)
                .map(response -> response.getHandBack().getReason())
                .toList();
    }

    /** Checks that a refusal for this reason was the only thing that the agent sent. */
    Refusal assertOnlyRefusal(Reason reason) {
        assertThat(responses).extracting(ScanResponse::getEventCase).containsExactly(ScanResponse.EventCase.REFUSAL);
        assertThat(responses.get(0).getRefusal().getReason()).isEqualTo(reason);
        return responses.get(0).getRefusal();
    }
}
