package dev.sluice.testing.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.EstimateResponse;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.RawCost;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.testing.cluster.Agent;
import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.cluster.ClusterLayout;
import dev.sluice.testing.hdfs.Placement;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Speaks the protocol to real agents beside real DataNodes. Neither agent's DataNode holds the file's footer. */
class AgentIT {
    private static final String ITEMS = SharedTable.ITEMS.path() + "/data.parquet";
    private static final int ROWS = 12_000;
    private static final int ROW_GROUPS = 12;
    private static final String UNITS = "sluice_agent_units_total";

    private static Cluster cluster;
    private static DistributedFileSystem hdfs;
    private static byte[] content;
    private static Agent withPeers;
    private static Agent withoutPeers;

    enum Forgery {
        MISSING,
        ALTERED_PASSWORD,
        ALTERED_IDENTIFIER,
        OF_ANOTHER_BLOCK
    }

    @BeforeAll
    static void start() throws IOException {
        cluster = Cluster.startWithSharedTables(Path.of("target/agent-it"));
        hdfs = Placement.connect(cluster.clientSettings());
        try (var in = hdfs.open(new org.apache.hadoop.fs.Path(ITEMS))) {
            content = in.readAllBytes();
        }
        int lastBlock = (content.length - 1) / ClusterLayout.SMALL_BLOCK_SIZE;
        withPeers = cluster.agents().get((lastBlock + 1) % 3);
        withoutPeers = cluster.agents().get((lastBlock + 2) % 3);
        withPeers.start();
        withoutPeers.start(Agent.NO_PEERS);
    }

    @AfterAll
    static void stop() throws IOException {
        hdfs.close();
        cluster.close();
    }

    @Test
    void servesStraddlingRowGroupsWithARemoteFooterAndCountsThem() throws IOException {
        double served = withPeers.metric(UNITS, "outcome=\"served\"");
        double read = withPeers.metric("sluice_agent_read_bytes_total");
        double sent = withPeers.metric("sluice_agent_sent_bytes_total");

        Replies replies = scan(withPeers, request(withPeers, Requests.idsWithText(1)));

        assertThat(replies.committedValues()).isEqualTo(range(ROWS));
        assertThat(withPeers.metric(UNITS, "outcome=\"served\"")).isEqualTo(served + ROW_GROUPS);
        assertThat(withPeers.metric("sluice_agent_read_bytes_total")).isGreaterThan(read);
        assertThat(withPeers.metric("sluice_agent_sent_bytes_total") - sent)
                .isGreaterThanOrEqualTo(replies.responses().stream()
                        .mapToInt(ScanResponse::getSerializedSize)
                        .sum());
    }

    @Test
    void servesFiltersCountsAndPrunedScansWithHonestTokens() throws IOException {
        assertThat(scan(withPeers, request(withPeers, Requests.idsBelow(1_234))).committedValues())
                .isEqualTo(range(1_234));
        List<Long> counts =
                scan(withPeers, request(withPeers, Requests.countRows())).committedValues();
        assertThat(counts.stream().mapToLong(Long::longValue).sum()).isEqualTo(ROWS);
        Replies pruned = scan(withPeers, request(withPeers, Requests.idsBelow(0)));
        assertThat(pruned.committedValues()).isEmpty();
        assertThat(pruned.responses()).allMatch(response -> response.getCommit().getPruned());
    }

    static Stream<Arguments> forgeries() {
        List<Named<Fragment>> fragments = List.of(
                Named.of("rows", Requests.idsBelow(ROWS)),
                Named.of("count(*)", Requests.countRows()),
                Named.of("a fully pruned scan", Requests.idsBelow(0)));
        return Stream.of(Forgery.values())
                .flatMap(forgery -> fragments.stream()
                        .flatMap(fragment -> Stream.of(Named.of("the footer", true), Named.of("data", false))
                                .map(block -> Arguments.of(forgery, block, fragment))));
    }

    @ParameterizedTest(name = "{0} for {1}, asking for {2}")
    @MethodSource("forgeries")
    void refusesABadTokenAndRevealsNothing(Forgery forgery, boolean ofFooter, Fragment fragment) throws IOException {
        ScanRequest.Builder request = request(withPeers, fragment);
        // An honest scan comes first, in case it leaves anything behind that the next caller could get.
        assertThat(scan(withPeers, request).responses()).anyMatch(ScanResponse::hasCommit);
        assertThat(estimate(request).getSample().getOutputBytes()).isPositive();

        List<Block.Builder> blocks = request.getFileBuilder().getBlocksBuilderList();
        Block.Builder block = blocks.get(ofFooter ? blocks.size() - 1 : 0);
        switch (forgery) {
            case MISSING -> block.clearToken();
            case ALTERED_PASSWORD ->
                block.getTokenBuilder().setPassword(flipBit(block.getToken().getPassword()));
            case ALTERED_IDENTIFIER ->
                block.getTokenBuilder().setIdentifier(flipBit(block.getToken().getIdentifier()));
            case OF_ANOTHER_BLOCK -> block.setToken(blocks.get(1).getToken());
        }
        scan(withPeers, request).assertOnlyRefusal(Reason.TOKEN_REJECTED);
        String[] rejected = {"outcome=\"refused\"", "reason=\"token_rejected\""};
        double before = withPeers.metric("sluice_agent_estimates_total", rejected);
        assertThat(estimate(request).getRefusal().getReason()).isEqualTo(Reason.TOKEN_REJECTED);
        assertThat(withPeers.metric("sluice_agent_estimates_total", rejected)).isEqualTo(before + 1);
    }

    private static EstimateResponse estimate(ScanRequest.Builder request) {
        try (Connection connection = new Connection(withPeers, cluster.agentPort())) {
            return connection.estimate(request.build());
        }
    }

    @Test
    void withoutPeersAsksForTheFooterAndHandsBackRemoteRowGroups() throws IOException {
        double handedBack = withoutPeers.metric(UNITS, "outcome=\"handed_back\"", "reason=\"remote_block\"");
        ScanRequest.Builder request = request(withoutPeers, Requests.idsBelow(ROWS));
        int wanted = scan(withoutPeers, request)
                .assertOnlyRefusal(Reason.FOOTER_NEEDED)
                .getTailLength();
        request.getFileBuilder().setTail(ByteString.copyFrom(content, content.length - wanted, wanted));

        Replies replies = scan(withoutPeers, request);

        assertThat(replies.handBacks()).isNotEmpty().containsOnly(Reason.REMOTE_BLOCK);
        assertThat(replies.committedValues())
                .isNotEmpty()
                .doesNotHaveDuplicates()
                .hasSize(ROWS - replies.handBacks().size() * ROWS / ROW_GROUPS);
        assertThat(withoutPeers.metric(UNITS, "outcome=\"handed_back\"", "reason=\"remote_block\""))
                .isEqualTo(handedBack + replies.handBacks().size());
    }

    @Test
    void neverConnectsToAHostOrPortThatIsNotAPeer() throws IOException {
        try (var otherHost = new ServerSocket(cluster.transferPort(), 1, InetAddress.getByName("127.0.0.4"));
                var otherPort = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (ServerSocket listener : List.of(otherHost, otherPort)) {
                var claimed = Requests.replica(listener.getInetAddress().getHostAddress(), listener.getLocalPort());
                ScanRequest.Builder request = request(withPeers, Requests.idsBelow(ROWS));
                request.getFileBuilder()
                        .getBlocksBuilderList()
                        .forEach(block -> block.setLocal(false).clearPeers().addPeers(claimed));

                assertThat(scan(withPeers, request).handBacks()).containsExactly(Reason.REMOTE_BLOCK);

                // The scan is over, so any connection that it made is already queued.
                listener.setSoTimeout(1);
                assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(listener::accept);
            }
        }
    }

    @Test
    void noticesACorruptReplica() throws IOException {
        Placement.write(hdfs, new org.apache.hadoop.fs.Path("/corrupt"), content, ClusterLayout.SMALL_BLOCK_SIZE, 1);
        ScanRequest.Builder request = Requests.wholeFile(hdfs, "/corrupt", withPeers, Requests.idsBelow(ROWS));
        Path replica =
                cluster.replicaFiles(request.getFile().getBlocks(0).getId()).get(0);
        byte[] bytes = Files.readAllBytes(replica);
        bytes[100] ^= 1;
        Files.write(replica, bytes);

        scan(withPeers, request).assertOnlyRefusal(Reason.CHECKSUM_MISMATCH);
    }

    @Test
    void refusesAFeatureThatItDoesNotKnow() throws IOException {
        scan(withPeers, request(withPeers, Requests.idsBelow(ROWS)).addRequiredFeatures("function.less/999"))
                .assertOnlyRefusal(Reason.UNSUPPORTED_FEATURE);
    }

    @Test
    void afterOneProbeTakesOnlyWhatItFinishesBeforeTheEngine() throws IOException {
        ScanRequest.Builder request = request(withPeers, Requests.idsBelow(77));
        // A split far longer than its file is predicted to take so long that no second probe falls due.
        ScanRequest.Builder free =
                request.clone().setRawCost(RawCost.newBuilder().setEngineNanos(0));
        free.getRangeBuilder().setEnd(1L << 40);
        request.setRawCost(RawCost.newBuilder()
                .setEngineNanos(0)
                .setNeededInNanos(Duration.ofHours(1).toNanos()));

        assertThat(scan(withPeers, request).committedValues()).isEqualTo(range(77));
        scan(withPeers, free).assertOnlyRefusal(Reason.ENGINE_FASTER);
        request.getRawCostBuilder().setEngineNanos((double) Duration.ofHours(1).toNanos());
        assertThat(scan(withPeers, request).committedValues()).isEqualTo(range(77));
    }

    @Test
    void clientsThatStopReadingOrCancelBlockNobody() throws IOException {
        int stalledScans = 6;
        double cancelled = withPeers.metric("sluice_agent_scans_total", "outcome=\"cancelled\"");
        ScanRequest large = request(withPeers, Requests.idsWithText(100)).build();
        ScanRequest.Builder small = request(withPeers, Requests.idsBelow(10));
        try (Connection stalled = new Connection(withPeers, cluster.agentPort())) {
            List<Iterator<ScanResponse>> scans = Stream.generate(() -> stalled.open(large))
                    .limit(stalledScans)
                    .toList();
            scans.forEach(scan -> assertThat(scan.next().hasRefusal()).isFalse());
            assertThat(scan(withPeers, small).committedValues()).isEqualTo(range(10));
        }
        // That they end as cancelled shows that they were still under way.
        await().atMost(Duration.ofMinutes(1))
                .until(() -> withPeers.metric("sluice_agent_scans_total", "outcome=\"cancelled\"")
                        == cancelled + stalledScans);
        assertThat(scan(withPeers, small).committedValues()).isEqualTo(range(10));
    }

    private static ScanRequest.Builder request(Agent agent, Fragment fragment) throws IOException {
        return Requests.wholeFile(hdfs, ITEMS, agent, fragment);
    }

    private static Replies scan(Agent agent, ScanRequest.Builder request) {
        try (Connection connection = new Connection(agent, cluster.agentPort())) {
            return connection.scan(request.build());
        }
    }

    /** In an identifier, this bit is part of the time at which the token expires. */
    private static ByteString flipBit(ByteString original) {
        byte[] bytes = original.toByteArray();
        bytes[4] ^= 1;
        return ByteString.copyFrom(bytes);
    }

    private static List<Long> range(long end) {
        return LongStream.range(0, end).boxed().toList();
    }
}
