package dev.sluice.testing.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.FilterOffer;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.join.KeyCollector;
import dev.sluice.testing.cluster.Agent;
import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.hdfs.Placement;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Large join filters at a real agent. Each test is a caller with a scope of its own. */
class JoinFilterIT {
    private static final String RECEIVED = "sluice_agent_filter_received_bytes_total";
    private static final JoinFilter FILTER = multiplesOf(30);
    private static final ByteString SET = FILTER.getKeys().toByteString();
    private static final List<Long> MATCHING =
            LongStream.range(0, 400).map(key -> 30 * key).boxed().toList();

    private static Cluster cluster;
    private static DistributedFileSystem hdfs;
    private static Agent agent;
    private static Connection connection;
    private static ByteString digest;

    @BeforeAll
    static void start() throws IOException, NoSuchAlgorithmException {
        digest = ByteString.copyFrom(MessageDigest.getInstance("SHA-256").digest(SET.toByteArray()));
        cluster = Cluster.startWithSharedTables(Path.of("target/join-filter-it"));
        hdfs = Placement.connect(cluster.clientSettings());
        agent = cluster.agents().get(0);
        agent.start();
        connection = new Connection(agent, cluster.agentPort());
    }

    @AfterAll
    static void stop() throws IOException {
        connection.close();
        hdfs.close();
        cluster.close();
    }

    @Test
    void ofThoseWhoOfferASetOnlyOneSendsIt() throws IOException, InterruptedException {
        double received = agent.metric(RECEIVED);
        double rejected = agent.metric("sluice_agent_filter_rejected_rows_total");
        assertThat(scan(1).assertOnlyRefusal(Reason.FILTER_NEEDED).getMissingFiltersList())
                .containsExactly(0);

        Offer sender = wantedOffer(1).send(SET.substring(0, 1_000));
        List<Offer> others = List.of(offer(1, SET.size()), offer(1, SET.size()));
        // They share the connection, so the other offers arrive before the rest of the set.
        assertThat(sender.send(SET.substring(1_000)).answer()).isEqualTo("STORED");

        for (Offer other : others) {
            assertThat(other.answer()).isEqualTo("STORED");
        }
        assertThat(scan(1).committedValues()).isEqualTo(MATCHING);
        assertThat(scan(1).committedValues()).isEqualTo(MATCHING);
        assertThat(agent.metric(RECEIVED)).isEqualTo(received + SET.size());
        assertThat(agent.metric("sluice_agent_filter_rejected_rows_total")).isEqualTo(rejected + 2 * 11_600);
        assertThat(agent.metric("sluice_agent_filter_store_bytes")).isGreaterThan(SET.size());
    }

    @Test
    void aWaitingCallerTakesOverFromOneThatGivesUp() throws IOException, InterruptedException {
        Offer quitter = wantedOffer(2).send(SET.substring(0, 1_000));
        Offer waiting = offer(2, SET.size());

        quitter.cancel();

        assertThat(waiting.answer()).isEqualTo("WANTED");
        assertThat(waiting.send(SET).answer()).isEqualTo("STORED");
        assertThat(scan(2).committedValues()).isEqualTo(MATCHING);
    }

    @Test
    void anotherCallerNeitherSeesNorReplacesASet() throws IOException, InterruptedException {
        assertThat(wantedOffer(3).send(SET).answer()).isEqualTo("STORED");
        ByteString other = multiplesOf(31).getKeys().toByteString();
        assertThat(other.size()).isEqualTo(SET.size());

        scan(4).assertOnlyRefusal(Reason.FILTER_NEEDED);
        assertThat(wantedOffer(4).send(other).answer()).isEqualTo("INVALID_ARGUMENT");

        scan(4).assertOnlyRefusal(Reason.FILTER_NEEDED);
        assertThat(scan(3).committedValues()).isEqualTo(MATCHING);
    }

    @Test
    void lengthsAreHeldToTheLimitAndToTheOffer() throws InterruptedException {
        assertThat(offer(5, 9 << 20).answer()).isEqualTo("INVALID_ARGUMENT");
        assertThat(offer(5, -1).answer()).isEqualTo("INVALID_ARGUMENT");
        assertThat(wantedOffer(5).send(SET.concat(SET)).answer()).isEqualTo("INVALID_ARGUMENT");
    }

    private static JoinFilter multiplesOf(int step) {
        KeyCollector keys = new KeyCollector();
        LongStream.range(0, 100_000).forEach(key -> keys.add(step * key));
        return keys.build().filter;
    }

    private static Offer offer(long scope, int length) {
        return connection.offer(FilterOffer.newBuilder()
                .setCostScope(scope)
                .setDigest(digest)
                .setLength(length)
                .build());
    }

    private static Offer wantedOffer(long scope) throws InterruptedException {
        Offer offer = offer(scope, SET.size());
        assertThat(offer.answer()).isEqualTo("WANTED");
        return offer;
    }

    private static Replies scan(long scope) throws IOException {
        FragmentBuilder fragment = new FragmentBuilder();
        Expression id = fragment.column("id", Types.INT64);
        fragment.joinFilter(id).project(id);
        ScanRequest.Builder request =
                Requests.wholeFile(hdfs, SharedTable.ITEMS.path() + "/data.parquet", agent, fragment.build());
        return connection.scan(request.setCostScope(scope)
                .addJoinFilters(FILTER.toBuilder().setDigest(digest))
                .build());
    }
}
