package dev.sluice.client.scan;

import static dev.sluice.client.scan.ScriptedAgent.batch;
import static dev.sluice.client.scan.ScriptedAgent.commit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.sluice.client.blocks.ListedBlocks;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Reasons;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.protocol.UnitAnchor;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/**
 * A client of its own and two scripted agents. A file has a unit per 100 bytes and a block per 200. The first agent has
 * every block, and the second only the first block, so it is always asked second.
 */
@Timeout(120)
abstract class ScriptedAgentsTest {
    static final Split SPLIT = split(0, 300);
    static final List<String> ALL_SERVED = List.of("0a", "0b", "100a", "100b", "200a", "200b");

    /** Scripted batches are plain text, so only this one counts as undecodable. */
    static final String MALFORMED = "malformed";

    final SluiceClient client = new SluiceClient(scan -> batch -> {
        if (batch.equals(UTF_8.encode(MALFORMED))) {
            scan.newBatchReader().read(batch);
        }
    });
    final ListedBlocks blocks =
            new ListedBlocks(200, id -> id == 0 ? List.of("127.0.0.2", "127.0.0.1") : List.of("127.0.0.1"));
    final Map<String, String> settings = new HashMap<>(Map.of("sluice.mode", "always", "sluice.agent-timeout", "60s"));
    final FragmentBuilder fragment = new FragmentBuilder();
    Runnable cancellationCheck = () -> {};
    String owner = "owner";
    ScriptedAgent first;
    ScriptedAgent second;

    @BeforeEach
    void startAgents() throws IOException {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        first = new ScriptedAgent("127.0.0.1", 0);
        second = new ScriptedAgent("127.0.0.2", first.port());
        settings.put("sluice.port", Integer.toString(first.port()));
    }

    @AfterEach
    void requireAnEmptyBufferAndStopAgents() throws InterruptedException {
        await().until(() -> client.budget.used() == 0);
        first.stop();
        second.stop();
    }

    static Split split(long start, long end) {
        return new Split(URI.create("hdfs://cluster/file"), 1000, start, end, List.of());
    }

    /** Two batches and a commit for each unit in the request's range. */
    static List<ScanResponse> serve(ScanRequest request) {
        List<ScanResponse> messages = new ArrayList<>();
        for (long unit = request.getRange().getStart();
                unit < request.getRange().getEnd();
                unit += 100) {
            messages.addAll(List.of(batch(unit + "a"), batch(unit + "b"), commit(unit, unit + 100)));
        }
        return messages;
    }

    PushedScan scan() {
        return new PushedScan(
                fragment.build(),
                FileFormat.PARQUET,
                UnitAnchor.MIDPOINT,
                new ClientSettings("", settings::get),
                owner);
    }

    ScanReader open(Split... splits) {
        return client.read(scan(), "query", List.of(splits), blocks, cancellationCheck);
    }

    List<String> read(Split... splits) throws IOException, InterruptedException {
        try (ScanReader reader = open(splits)) {
            return drain(reader);
        }
    }

    static List<String> drain(ScanReader reader) throws IOException, InterruptedException {
        List<String> segments = new ArrayList<>();
        for (Segment segment = reader.next(); segment != null; segment = reader.next()) {
            segments.add(describe(segment));
        }
        return segments;
    }

    static String describe(Segment segment) {
        if (segment instanceof Segment.Served served) {
            return UTF_8.decode(served.batch()).toString();
        }
        return ((Segment.Fallback) segment)
                .ranges().stream()
                        .map(range -> range.start() + "-" + range.end() + " " + Reasons.label(range.reason()))
                        .collect(joining(", "));
    }
}
