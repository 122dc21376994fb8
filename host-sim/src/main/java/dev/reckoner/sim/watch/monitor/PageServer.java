package dev.reckoner.sim.watch.monitor;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.reckoner.net.Threads;
import dev.reckoner.sim.report.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Serves the page's files, and whatever else is added. Nothing that it serves changes anything. */
final class PageServer implements AutoCloseable {
  private static final String OWN = "/dev/reckoner/sim/watch/monitor/";
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Map<String, String> TYPES =
      Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");
  private static final Pattern OWN_FILE = Pattern.compile("/[a-z-]+\\.(js|css)");
  private static final Pattern LOCAL_HOST =
      Pattern.compile("(?i)(localhost|[0-9.]+|\\[[0-9a-f:]+])(:\\d+)?");

  private final HttpServer server;
  private final ExecutorService threads;
  private final Map<String, HttpHandler> routes = new HashMap<>();

  PageServer(InetSocketAddress address, String threadName) throws IOException {
    // Headers and body are written apart, and the body would wait 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(address, 0);
    // A thread for each request, so that a viewer on a dead link holds up nobody else.
    threads = Executors.newCachedThreadPool(Threads.daemons(threadName));
    server.setExecutor(threads);
    server.createContext("/", this::route);
    add("/", file(OWN + "index.html"));
    for (String name : List.of("uPlot.min.css", "uPlot.iife.min.js")) {
      add("/" + name, file(UPLOT + name));
    }
  }

  private @Nullable HttpHandler handler(String path) throws IOException {
    String resource = OWN + path.substring(path.indexOf('/') + 1);
    return OWN_FILE.matcher(path).matches() && PageServer.class.getResource(resource) != null
        ? file(resource)
        : routes.get(path);
  }

  private static HttpHandler file(String resource) throws IOException {
    byte[] content = IOUtils.resourceToByteArray(resource);
    String type = requireNonNull(TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)));
    return exchange -> reply(exchange, 200, type, content);
  }

  /** {@code answer} is given the decoded query. */
  void addJson(String path, Function<String, Object> answer) {
    add(
        path,
        exchange -> {
          String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
          String json = Json.line(answer.apply(URLDecoder.decode(query, StandardCharsets.UTF_8)));
          reply(exchange, 200, "application/json", json.getBytes(StandardCharsets.UTF_8));
        });
  }

  void add(String path, HttpHandler handler) {
    routes.put(path, handler);
  }

  void start() {
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  private void route(HttpExchange exchange) throws IOException {
    try (exchange) {
      HttpHandler handler = handler(exchange.getRequestURI().getPath());
      if (isMisdirected(exchange)) {
        refuse(exchange, 403, "On loopback, the page answers only to localhost or an IP address.");
      } else if (!exchange.getRequestMethod().equals("GET")) {
        exchange.getResponseHeaders().set("Allow", "GET");
        exchange.sendResponseHeaders(405, -1);
      } else if (handler == null) {
        refuse(exchange, 404, "No such page.");
      } else {
        handler.handle(exchange);
      }
    }
  }

  /** Another site's script could otherwise read the page, by pointing its own name at loopback. */
  private boolean isMisdirected(HttpExchange exchange) {
    String host = exchange.getRequestHeaders().getFirst("Host");
    return server.getAddress().getAddress().isLoopbackAddress()
        && host != null
        && !LOCAL_HOST.matcher(host).matches();
  }

  private static void refuse(HttpExchange exchange, int status, String why) throws IOException {
    reply(exchange, status, "text/plain", (why + "\n").getBytes(StandardCharsets.UTF_8));
  }

  private static void reply(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange
        .getResponseHeaders()
        .set("Content-Security-Policy", "default-src 'self'; img-src data:");
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    exchange.getResponseHeaders().set("Cache-Control", "no-store");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
