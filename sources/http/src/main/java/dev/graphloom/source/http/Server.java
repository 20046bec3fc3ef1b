package dev.graphloom.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Transport;
import dev.graphloom.spi.ChangeLog;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.commons.io.IOUtils;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/**
 * One origin, asked with its credentials. No request leaves it, and no failure holds a secret: not
 * even as a cause, since a library's exception may repeat an address.
 */
public final class Server implements AutoCloseable {
  private static final int MOST_REDIRECTS = 10;
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(2);
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);
  private static final int ERROR_BYTES = 1 << 16;

  private final String origin;
  private final Login login;
  private final Transport transport;
  private final Limits limits;
  private final Redactor secrets;
  private final CloseableHttpClient client;
  private final HttpClientContext session = HttpClientContext.create();

  /**
   * One request.
   *
   * @param what how messages name it
   * @param form its body, URL-encoded
   */
  public record Call(
      String what, String method, URI address, List<Api.Setting> headers, @Nullable String form) {
    @Override
    public String toString() {
      return what;
    }
  }

  /**
   * A good answer.
   *
   * @param address where it came from, after redirects
   * @param next the {@code Link} header's next page
   * @param more the name of a header that says that more follows
   * @param total what a header such as {@code X-Total-Count} says
   */
  public record Answer(
      URI address, Body body, @Nullable String next, @Nullable String more, @Nullable Long total)
      implements Closeable {
    @Override
    public void close() throws IOException {
      body.close();
    }
  }

  /** The server has answered with an error that no retry mends. */
  static final class Refusal extends LoadException {
    private final int status;

    Refusal(int status, String message) {
      super(message);
      this.status = status;
    }

    /** Whether a request for a page past the last may get this answer. */
    boolean fitsTheEnd() {
      return List.of(400, 404, 416, 422).contains(status);
    }
  }

  private static final class Busy extends IOException {
    private final Duration asked;

    Busy(String reason, Duration asked) {
      super(reason);
      this.asked = asked;
    }
  }

  /** The secrets are those beside the login's; the suspected ones are only named like secrets. */
  public Server(
      URI base,
      Login login,
      Transport transport,
      Limits limits,
      List<String> otherSecrets,
      List<String> suspected) {
    this.origin = Addresses.origin(base);
    this.login = login;
    this.transport = transport;
    this.limits = limits;
    this.secrets =
        new Redactor(
            Stream.concat(login.secrets().stream(), otherSecrets.stream()).toList(),
            suspected,
            transport.shortSecrets());
    this.client = Clients.of(base, login, transport);
  }

  public Redactor secrets() {
    return secrets;
  }

  /**
   * Asks until the answer is whole.
   *
   * @throws ChangeLog.Unavailable once the retries are used up
   */
  public Answer ask(Call call) {
    for (int retry = 0; ; retry++) {
      try {
        return follow(call);
      } catch (Body.Unreadable e) {
        throw new LoadException(call.what() + ": " + e.getMessage());
      } catch (SSLHandshakeException | SSLPeerUnverifiedException e) {
        if (e instanceof SSLPeerUnverifiedException
            || e.getCause() instanceof CertificateException) {
          throw new LoadException(
              "%s: the certificate of %s is not trusted; add its issuer to Java's trust store, or set `verify: false`"
                  .formatted(call.what(), secrets.quote(origin)));
        }
        pause(call, retry, e);
      } catch (IOException e) {
        pause(call, retry, e);
      }
    }
  }

  private void pause(Call call, int retry, IOException failure) {
    Duration asked = failure instanceof Busy busy ? busy.asked : Duration.ZERO;
    String reason =
        secrets.quote(Objects.requireNonNullElse(failure.getMessage(), "the connection ended"));
    if (asked.compareTo(LONGEST_WAIT) > 0) {
      throw unavailable(
          "%s: %s, and asks to wait %d minutes".formatted(call.what(), reason, asked.toMinutes()));
    }
    if (retry >= transport.retries()) {
      throw unavailable(
          "%s: %s (%s)".formatted(call.what(), reason, Printable.count(retry + 1L, "attempt")));
    }
    Duration backoff = transport.backoff().multipliedBy(1L << Math.min(retry, 20));
    Pause.of(Collections.max(List.of(asked, Collections.min(List.of(backoff, LONGEST_BACKOFF)))));
  }

  /** A failure that may pass, so that a follower waits. */
  public static ChangeLog.Unavailable unavailable(String message) {
    return new ChangeLog.Unavailable(message, new IOException(message));
  }

  private Answer follow(Call first) throws IOException {
    Call call = first;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      HttpUriRequestBase request = request(call);
      ClassicHttpResponse response = client.executeOpen(null, request, session);
      boolean whole = false;
      try {
        String location = header(response, HttpHeaders.LOCATION);
        if (response.getCode() / 100 != 3 || location.isEmpty()) {
          Answer answer = answer(call, response);
          whole = true;
          return answer;
        }
        boolean gets = response.getCode() == HttpStatus.SC_SEE_OTHER;
        call =
            new Call(
                call.what(),
                gets ? "GET" : call.method(),
                within(call.what(), call.address(), location),
                call.headers(),
                gets ? null : call.form());
      } finally {
        // To close it would read the rest, which may never end.
        if (!whole) {
          request.cancel();
        }
        IOUtils.closeQuietly(response);
      }
    }
    throw new LoadException(first.what() + ": the server redirects in a circle");
  }

  /** Where a link or a redirect leads, unless that is another origin. */
  URI within(String what, URI page, String link) {
    URI target =
        Addresses.resolve(page, link)
            .orElseThrow(
                () ->
                    new LoadException(
                        what + ": the server points to something that is no address"));
    if (!Addresses.origin(target).equals(origin)) {
      throw new LoadException(
          "%s: the server points to %s, and only %s is asked; if the data is there, configure that address"
              .formatted(
                  what,
                  secrets.quote(Addresses.origin(target).replaceFirst("//.*@", "//")),
                  secrets.quote(origin)));
    }
    return target;
  }

  private HttpUriRequestBase request(Call call) {
    HttpUriRequestBase request = new HttpUriRequestBase(call.method(), call.address());
    call.headers().forEach(header -> request.addHeader(header.name(), header.value().actual()));
    if (!request.containsHeader(HttpHeaders.ACCEPT)) {
      request.setHeader(HttpHeaders.ACCEPT, "application/json, */*;q=0.5");
    }
    request.setHeader(HttpHeaders.ACCEPT_ENCODING, "gzip");
    login.headers().forEach(request::setHeader);
    if (call.form() != null) {
      request.setEntity(
          new StringEntity(call.form(), ContentType.create("application/x-www-form-urlencoded")));
    }
    return request;
  }

  private Answer answer(Call call, ClassicHttpResponse response) throws IOException {
    int status = response.getCode();
    List<Header> headers = List.of(response.getHeaders());
    Long total = Signs.ofTotal(headers).orElse(null);
    // A part of a listing will do where its total shows what is missing.
    if (!List.of(200, 201, 203, 204).contains(status) && (status != 206 || total == null)) {
      String reason = "the server answers " + status;
      Duration asked = retryAfter(response);
      // Some services, such as GitHub, answer 403 to a client that is too quick.
      if (transport.retriedStatuses().contains(status)
          || (asked != null && List.of(403, 429, 503).contains(status))) {
        throw new Busy(reason, Objects.requireNonNullElse(asked, Duration.ZERO));
      }
      String message = call.what() + ": " + reason + explanation(response);
      throw status >= 500 || status == 429 ? unavailable(message) : new Refusal(status, message);
    }
    return new Answer(
        call.address(),
        Body.read(content(response), limits),
        Stream.of(response.getHeaders("Link"))
            .flatMap(link -> Addresses.nextIn(link.getValue()).stream())
            .findFirst()
            .orElse(null),
        Signs.ofMore(headers).orElse(null),
        total);
  }

  private static InputStream content(ClassicHttpResponse response) throws IOException {
    if (response.getEntity() == null) {
      return new ByteArrayInputStream("null".getBytes(UTF_8));
    }
    InputStream sent = response.getEntity().getContent();
    return header(response, HttpHeaders.CONTENT_ENCODING).matches("(?i)(x-)?gzip")
        ? new GZIPInputStream(sent, 1 << 16)
        : sent;
  }

  /**
   * What the server says of an error. Its plain text is shown only where there is no secret to
   * echo.
   */
  private String explanation(ClassicHttpResponse response) {
    if (response.getCode() == HttpStatus.SC_UNAUTHORIZED
        || response.getCode() == HttpStatus.SC_FORBIDDEN) {
      return secrets.isEmpty() ? ", and no credentials are set for it" : "; check the credentials";
    }
    try {
      String text = new String(content(response).readNBytes(ERROR_BYTES), UTF_8).strip();
      if (text.startsWith("{") && Json.parse(text, limits.depth()) instanceof Struct fields) {
        return ": " + secrets.quote(fields.asText());
      }
      return secrets.isEmpty() && !text.isEmpty() && !text.startsWith("<")
          ? ": " + secrets.quote(text)
          : "";
    } catch (IOException e) {
      return "";
    }
  }

  private static @Nullable Duration retryAfter(ClassicHttpResponse response) {
    String asked = header(response, HttpHeaders.RETRY_AFTER);
    if (asked.matches("\\d{1,12}(\\.\\d+)?")) {
      return Duration.ofMillis((long) (Double.parseDouble(asked) * 1000));
    }
    Instant until = DateUtils.parseStandardDate(asked);
    // By the server's clock, if it tells that.
    Instant now = DateUtils.parseStandardDate(header(response, HttpHeaders.DATE));
    return until == null ? null : Duration.between(now == null ? Instant.now() : now, until);
  }

  private static String header(ClassicHttpResponse response, String name) {
    Header header = response.getFirstHeader(name);
    return header == null ? "" : header.getValue().strip();
  }

  @Override
  public void close() {
    client.close(CloseMode.IMMEDIATE);
  }
}
