package dev.sluice.testing.presto;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.testing.cases.QueryResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs statements through Presto's HTTP protocol. It is immutable. */
public final class PrestoClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final URI server;
    private final String user;
    private final String catalog;
    private final String schema;
    private final Map<String, String> session;

    PrestoClient(URI server) {
        this(server, "root", "system", "runtime", Map.of());
    }

    private PrestoClient(URI server, String user, String catalog, String schema, Map<String, String> session) {
        this.server = server;
        this.user = user;
        this.catalog = catalog;
        this.schema = schema;
        this.session = session;
    }

    public PrestoClient as(String otherUser) {
        return new PrestoClient(server, otherUser, catalog, schema, session);
    }

    public PrestoClient in(String otherCatalog, String otherSchema) {
        return new PrestoClient(server, user, otherCatalog, otherSchema, session);
    }

    /** Sets a session property. One whose name starts with a dot belongs to whichever catalog is in use. */
    public PrestoClient with(String property, String value) {
        Map<String, String> more = new TreeMap<>(session);
        more.put(property, value);
        return new PrestoClient(server, user, catalog, schema, more);
    }

    public Statement run(String sql) {
        HttpRequest.Builder first = HttpRequest.newBuilder(server.resolve("/v1/statement"))
                .header("X-Presto-Catalog", catalog)
                .header("X-Presto-Schema", schema)
                .POST(HttpRequest.BodyPublishers.ofString(sql));
        session.forEach((name, value) -> first.header(
                "X-Presto-Session",
                (name.startsWith(".") ? catalog : "") + name + "=" + URLEncoder.encode(value, UTF_8)));
        List<String> types = new ArrayList<>();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        JsonNode reply = send(first);
        while (true) {
            if (types.isEmpty()) {
                reply.path("columns")
                        .forEach(column -> types.add(column.path("type").asText()));
            }
            reply.path("data").forEach(row -> rows.add(values(row, types)));
            if (!reply.has("nextUri")) {
                break;
            }
            reply = send(HttpRequest.newBuilder(URI.create(reply.path("nextUri").asText())));
        }
        JsonNode error = reply.path("error");
        String failure = error.isMissingNode()
                ? null
                : error.path("errorName").asText() + ": "
                        + error.path("message").asText();
        return new Statement(reply.path("id").asText(), new QueryResult(types, rows), failure);
    }

    /** The sum of each of a finished statement's runtime statistics, over its stages. It waits until they are final. */
    public Map<String, Long> statistics(Statement statement) {
        JsonNode query;
        do {
            query = send(HttpRequest.newBuilder(server.resolve("/v1/query/" + statement.id())));
        } while (!query.path("finalQueryInfo").asBoolean());
        Map<String, Long> sums = new TreeMap<>();
        query.path("queryStats")
                .path("runtimeStats")
                .properties()
                .forEach(metric -> sums.merge(
                        metric.getKey().replaceFirst("^S\\d+-", ""),
                        metric.getValue().path("sum").asLong(),
                        Long::sum));
        return sums;
    }

    /** The statistics whose names start so, by the rest of their names. */
    public static Map<String, Long> withPrefix(String prefix, Map<String, Long> statistics) {
        Map<String, Long> chosen = new TreeMap<>();
        statistics.forEach((name, sum) -> {
            if (name.startsWith(prefix)) {
                chosen.put(name.substring(prefix.length()), sum);
            }
        });
        return chosen;
    }

    private static List<@Nullable Object> values(JsonNode row, List<String> types) {
        List<@Nullable Object> values = new ArrayList<>();
        for (JsonNode value : row) {
            String text = value.isContainerNode() ? value.toString() : value.asText();
            values.add(
                    value.isNull()
                            ? null
                            : types.get(values.size()).equals("double") ? (Object) Double.valueOf(text) : text);
        }
        return values;
    }

    private JsonNode send(HttpRequest.Builder request) {
        try {
            HttpResponse<byte[]> response =
                    HTTP.send(request.header("X-Presto-User", user).build(), HttpResponse.BodyHandlers.ofByteArray());
            if (response.statusCode() != 200) {
                throw new IOException(
                        "Presto answered " + response.statusCode() + ": " + new String(response.body(), UTF_8));
            }
            return JSON.readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
