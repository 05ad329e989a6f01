package dev.sluice.agent.monitoring;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.agent.settings.StartupException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** Serves {@code /metrics}, {@code /healthz} and {@code /readyz}. */
public final class HttpEndpoints {
    private static final int THREADS = 2;

    private final HttpServer server;
    private final Metrics metrics;
    private final BooleanSupplier ready;

    private HttpEndpoints(HttpServer server, Metrics metrics, BooleanSupplier ready) {
        this.server = server;
        this.metrics = metrics;
        this.ready = ready;
    }

    public static HttpEndpoints start(InetSocketAddress address, Metrics metrics, BooleanSupplier ready)
            throws StartupException {
        HttpServer server;
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw StartupException.cannotListen("http-port", address, e);
        }
        HttpEndpoints endpoints = new HttpEndpoints(server, metrics, ready);
        server.createContext("/", endpoints::handle);
        server.setExecutor(Executors.newFixedThreadPool(THREADS));
        server.start();
        return endpoints;
    }

    public void stop() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        switch (exchange.getRequestURI().getPath()) {
            case "/metrics" -> reply(exchange, HttpURLConnection.HTTP_OK, metrics.scrape());
            case "/healthz" -> reply(exchange, HttpURLConnection.HTTP_OK, "ok\n");
            case "/readyz" -> {
                if (ready.getAsBoolean()) {
                    reply(exchange, HttpURLConnection.HTTP_OK, "ready\n");
                } else {
                    reply(exchange, HttpURLConnection.HTTP_UNAVAILABLE, "stopping\n");
                }
            }
            default -> reply(exchange, HttpURLConnection.HTTP_NOT_FOUND, "Try /metrics, /healthz or /readyz.\n");
        }
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
