package dev.graphloom.app.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves files on loopback, as well or as badly as a test asks. */
public final class WebServer implements AutoCloseable {
  public final List<String> ranges = new CopyOnWriteArrayList<>();
  public final List<String> queries = new CopyOnWriteArrayList<>();
  final Map<String, String> redirects = new ConcurrentHashMap<>();

  /** The statuses of the next answers. */
  final Queue<Integer> failures = new ConcurrentLinkedQueue<>();

  /** So many further bodies end half way. */
  final AtomicInteger cuts = new AtomicInteger();

  /** Without ranges, sizes and versions. */
  volatile boolean isPlain;

  private final Map<String, byte[]> files = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public WebServer() throws IOException {
    this(HttpServer.create());
  }

  WebServer(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  public WebServer put(String path, String text) {
    return put(path, text.getBytes(UTF_8));
  }

  public WebServer put(String path, byte[] content) {
    files.put(path, content);
    return this;
  }

  public String address(String path) {
    return (server instanceof com.sun.net.httpserver.HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort()
        + path;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    queries.add(String.valueOf(exchange.getRequestURI().getRawQuery()));
    Integer failure = failures.poll();
    if (redirects.containsKey(path)) {
      exchange.getResponseHeaders().set("Location", redirects.get(path));
      exchange.sendResponseHeaders(302, -1);
    } else if (failure != null || !files.containsKey(path)) {
      exchange.getResponseHeaders().set("Retry-After", "0");
      exchange.sendResponseHeaders(failure == null ? 404 : failure, -1);
    } else {
      send(exchange, files.get(path));
    }
    // Not after a failure, which must leave a chunked body without its end.
    exchange.close();
  }

  private void send(HttpExchange exchange, byte[] file) throws IOException {
    String range = String.valueOf(exchange.getRequestHeaders().getFirst("Range"));
    ranges.add(range);
    int start = 0;
    int end = file.length;
    if (isPlain || range.equals("null") || file.length == 0) {
      exchange.sendResponseHeaders(200, 0);
    } else {
      start = Integer.parseInt(range.replaceAll("bytes=|-.*", ""));
      end = Math.min(end, Integer.parseInt(range.replaceAll(".*-", "")) + 1);
      exchange.getResponseHeaders().set("ETag", "\"" + Arrays.hashCode(file) + "\"");
      exchange
          .getResponseHeaders()
          .set("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + file.length);
      exchange.sendResponseHeaders(206, end - start);
    }
    boolean cut = end - start > 1 && cuts.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    exchange.getResponseBody().write(file, start, (end - start) / (cut ? 2 : 1));
    exchange.getResponseBody().flush();
    if (cut) {
      throw new IOException("cut on purpose");
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
