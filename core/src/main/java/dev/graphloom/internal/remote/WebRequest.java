package dev.graphloom.internal.remote;

import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.spi.storage.ObjectStore;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A GET that follows redirects, and bears with a server that is busy or away for a moment. */
final class WebRequest {
  private static final int ATTEMPTS = 5;
  private static final int REDIRECTS = 10;
  private static final long LONGEST_WAIT_SECONDS = 60;
  private static final Set<Integer> MOVED = Set.of(301, 302, 303, 307, 308);
  private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);

  /** Those that say something about the file: here it is, it is gone, or it is shorter. */
  private static final Set<Integer> ANSWERS = Set.of(200, 206, 404, 410, 416);

  private WebRequest() {}

  /** The answer, whose body has not been read. With a null range it asks for the whole. */
  static Answer get(String address, @Nullable String range) {
    String problem = "cannot read " + WebAddress.withoutQuery(address) + ": ";
    for (int attempt = 1; ; attempt++) {
      Duration wait = Duration.ofMillis(100L << attempt);
      String reason;
      try {
        Answer answer = followed(WebAddress.toUri(address), range, problem);
        if (ANSWERS.contains(answer.status())) {
          return answer;
        }
        answer.close();
        reason = "the server answers " + answer.status();
        if (!PASSING.contains(answer.status())) {
          throw new ObjectStore.Failure(problem + reason);
        } else if (answer.header("Retry-After").matches("\\d{1,9}")) {
          wait =
              Duration.ofSeconds(
                  Math.min(LONGEST_WAIT_SECONDS, Long.parseLong(answer.header("Retry-After"))));
        }
      } catch (IOException e) {
        if (e.getCause() instanceof CertificateException) {
          throw new ObjectStore.Failure(
              problem
                  + "its certificate is not trusted, or is for another host; name a trust store with JAVA_OPTS=-Djavax.net.ssl.trustStore=FILE");
        }
        reason =
            e instanceof UnknownHostException
                ? "there is no such host"
                : String.valueOf(e.getMessage());
      } catch (IllegalArgumentException e) {
        throw new ObjectStore.Failure(
            problem + "it is not a valid address, or redirects to one that is not");
      }
      if (attempt == ATTEMPTS) {
        throw new ObjectStore.Unavailable(problem + reason);
      }
      Pause.of(wait);
    }
  }

  private static Answer followed(URI start, @Nullable String range, String problem)
      throws IOException {
    URI address = start;
    for (int hop = 0; hop <= REDIRECTS; hop++) {
      if (address.getHost() == null && address.getAuthority() == null) {
        throw new IllegalArgumentException();
      }
      HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(10_000);
      connection.setReadTimeout(60_000);
      connection.setRequestProperty("User-Agent", "graphloom");
      connection.setRequestProperty("Accept", "*/*");
      connection.setRequestProperty("Accept-Encoding", "identity");
      if (range != null) {
        connection.setRequestProperty("Range", "bytes=" + range);
      }
      Answer answer = new Answer(connection, connection.getResponseCode());
      String next = answer.header("Location");
      if (!MOVED.contains(answer.status()) || next.isEmpty()) {
        return answer;
      }
      answer.close();
      URI moved = address.resolve(next.replace(" ", "%20"));
      if (!"https".equalsIgnoreCase(moved.getScheme())
          && !address.getScheme().equalsIgnoreCase(moved.getScheme())) {
        throw new ObjectStore.Failure(problem + "it redirects to an address that is not https://");
      }
      address = moved;
    }
    throw new ObjectStore.Failure(problem + "it redirects more than " + REDIRECTS + " times");
  }

  /** Closing it cuts the connection; closing its body after the last byte keeps that for reuse. */
  record Answer(HttpURLConnection connection, int status) implements AutoCloseable {
    /** Empty if there is none. */
    String header(String name) {
      return Objects.requireNonNullElse(connection.getHeaderField(name), "");
    }

    boolean isMissing() {
      return status == 404 || status == 410;
    }

    /** What changes with the content; empty if the server tells nothing of the kind. */
    String validator() {
      return header("ETag").isEmpty() ? header("Last-Modified") : header("ETag");
    }

    /** That of the whole file; negative if it is not told. */
    long size() {
      String total = header("Content-Range").replaceFirst(".*/", "");
      return status == 200
          ? connection.getContentLengthLong()
          : total.matches("\\d{1,18}") ? Long.parseLong(total) : -1;
    }

    @Override
    public void close() {
      connection.disconnect();
    }
  }
}
