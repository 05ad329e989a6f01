package dev.sluice.bench.scan;

import dev.sluice.bench.report.Findings;
import java.util.List;

/** The rows of each part that ran. */
record ScanFindings(
        List<PeerComparison.Row> peers,
        List<WholeAgent.Row> agent,
        List<Growth.Row> growth,
        List<CodecComparison.Row> codecs)
        implements Findings {
    @Override
    public boolean passed() {
        return peers.stream().allMatch(PeerComparison.Row::sameResult)
                && agent.stream().allMatch(WholeAgent.Row::sameResult);
    }
}
