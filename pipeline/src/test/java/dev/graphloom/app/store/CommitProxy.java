package dev.graphloom.app.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Stands between a client and a test's server, and lets the test step in at each commit. */
final class CommitProxy implements AutoCloseable {
  /** A chunk of two bytes that holds Bolt's COMMIT message, then the end of the message. */
  private static final String COMMIT = "\0\2\260\22\0\0";

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final URI server;
  private final Predicate<String> beforeCommit;

  /**
   * Starts listening.
   *
   * @param beforeCommit sees what a transaction sent; if true, the commit goes through and the
   *     connection is cut in place of its answer
   */
  CommitProxy(String serverUri, Predicate<String> beforeCommit) throws IOException {
    this.server = URI.create(serverUri);
    this.beforeCommit = beforeCommit;
    threads.submit(this::accept);
  }

  String uri() {
    return "bolt://127.0.0.1:" + listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }

  private Void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      threads.submit(() -> relay(client));
    }
  }

  private Void relay(Socket client) throws IOException {
    try (client;
        Socket upstream = new Socket(server.getHost(), server.getPort())) {
      client.setTcpNoDelay(true);
      upstream.setTcpNoDelay(true);
      AtomicBoolean cut = new AtomicBoolean();
      threads.submit(() -> answer(upstream, client, cut));
      StringBuilder transaction = new StringBuilder();
      byte[] buffer = new byte[1 << 16];
      for (int size; (size = client.getInputStream().read(buffer)) > 0; ) {
        String sent = new String(buffer, 0, size, ISO_8859_1);
        transaction.append(sent);
        if (sent.endsWith(COMMIT)) {
          cut.set(beforeCommit.test(transaction.toString()));
          transaction.setLength(0);
        }
        upstream.getOutputStream().write(buffer, 0, size);
      }
    }
    return null;
  }

  private static Void answer(Socket upstream, Socket client, AtomicBoolean cut) throws IOException {
    try (client) {
      byte[] buffer = new byte[1 << 16];
      for (int size; (size = upstream.getInputStream().read(buffer)) > 0 && !cut.get(); ) {
        client.getOutputStream().write(buffer, 0, size);
      }
    }
    return null;
  }
}
