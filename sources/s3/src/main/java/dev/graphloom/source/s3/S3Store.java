package dev.graphloom.source.s3;

import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Buckets. An object's version is its ETag, and its handle the id that a versioned bucket gives.
 */
final class S3Store implements ObjectStore {
  private static final long LARGEST_COPY = 5L << 30;

  private final S3Access access;
  private final S3Client client;

  private S3Store(S3Access access) {
    this.access = access;
    this.client = access.connect();
  }

  static ObjectStore open(Map<String, String> carried) {
    return new S3Store(S3Access.find(carried));
  }

  @Override
  public Optional<StoredObject> stat(String location) {
    S3Key key = S3Key.of(location);
    return unless(
            Set.of(404),
            "read",
            key,
            () -> client.headObject(head -> head.bucket(key.bucket()).key(key.name())))
        .map(
            found ->
                new StoredObject(
                    location,
                    found.contentLength(),
                    bare(found.eTag()),
                    time(found.lastModified()),
                    versionId(found)));
  }

  private static String versionId(HeadObjectResponse found) {
    return found.versionId() == null || found.versionId().equals("null") ? "" : found.versionId();
  }

  @Override
  public Stream<StoredObject> list(String prefix, boolean deep) {
    S3Key key = S3Key.of(prefix);
    ListObjectsV2Request first =
        ListObjectsV2Request.builder()
            .bucket(key.bucket())
            .prefix(key.name())
            .delimiter(deep ? null : "/")
            .encodingType("url")
            .build();
    return Stream.iterate(
            Optional.of(page(key, first)),
            Optional::isPresent,
            page -> page.flatMap(last -> next(key, first, last)))
        .map(Optional::orElseThrow)
        .flatMap(
            page ->
                Stream.concat(
                    page.commonPrefixes().stream()
                        .map(folder -> StoredObject.folder(key.root() + folder.prefix())),
                    page.contents().stream()
                        .map(
                            found ->
                                new StoredObject(
                                    key.root() + found.key(),
                                    found.size(),
                                    bare(found.eTag()),
                                    time(found.lastModified()),
                                    null))));
  }

  private Optional<ListObjectsV2Response> next(
      S3Key key, ListObjectsV2Request first, ListObjectsV2Response last) {
    if (!Boolean.TRUE.equals(last.isTruncated())) {
      return Optional.empty();
    }
    String token = last.nextContinuationToken();
    if (token == null || token.isEmpty() || token.equals(last.continuationToken())) {
      throw new Failure(
          "cannot list " + key + ": the server cuts its list short, and does not say how to go on");
    }
    return Optional.of(page(key, first.toBuilder().continuationToken(token).build()));
  }

  private ListObjectsV2Response page(S3Key key, ListObjectsV2Request request) {
    return ask("list", key, () -> client.listObjectsV2(request));
  }

  /** An earlier version is asked for only once it is needed, since that takes a further right. */
  @Override
  public Optional<InputStream> read(StoredObject object, long start, long end) {
    S3Key key = S3Key.of(object.location());
    GetObjectRequest range =
        GetObjectRequest.builder()
            .bucket(key.bucket())
            .key(key.name())
            .range("bytes=" + start + "-" + (end - 1))
            .build();
    String id = Objects.requireNonNullElse(object.handle(), "");
    return get(
            Set.of(404, 412, 416),
            object,
            range.toBuilder().ifMatch(quoted(object.version())).build())
        .or(
            () ->
                id.isEmpty()
                    ? Optional.empty()
                    : get(
                        Set.of(400, 403, 404, 416),
                        object,
                        range.toBuilder().versionId(id).build()));
  }

  private Optional<InputStream> get(
      Set<Integer> gone, StoredObject object, GetObjectRequest request) {
    ResponseInputStream<GetObjectResponse> body =
        unless(gone, "read", S3Key.of(object.location()), () -> client.getObject(request))
            .orElse(null);
    if (body == null) {
      return Optional.empty();
    }
    // Some servers ignore the condition.
    if (!object.version().isEmpty() && !bare(body.response().eTag()).equals(object.version())) {
      body.abort();
      return Optional.empty();
    }
    return Optional.of(
        new FilterInputStream(body) {
          private long left =
              Objects.requireNonNullElse(body.response().contentLength(), Long.MAX_VALUE);

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
              int count = body.read(bytes, offset, length);
              left -= Math.max(0, count);
              return count;
            } catch (SdkException e) {
              throw new IOException(e);
            }
          }

          /** Closing alone would first fetch all the rest. */
          @Override
          public void close() throws IOException {
            if (left > 1 << 16) {
              body.abort();
            }
            body.close();
          }
        });
  }

  @Override
  public Upload upload(String location) {
    return new S3Upload(this, client, S3Key.of(location));
  }

  @Override
  public Optional<String> swap(String location, @Nullable String expected, byte[] content) {
    S3Key key = S3Key.of(location);
    PutObjectRequest.Builder put = PutObjectRequest.builder().bucket(key.bucket()).key(key.name());
    PutObjectRequest request =
        (expected == null ? put.ifNoneMatch("*") : put.ifMatch(quoted(expected))).build();
    // 409 answers one of two that write at the same moment.
    return unless(
            expected == null ? Set.of(409, 412) : Set.of(404, 409, 412),
            "write",
            key,
            () -> client.putObject(request, RequestBody.fromBytes(content)))
        .map(written -> bare(written.eTag()));
  }

  @Override
  public boolean copy(StoredObject object, String location) {
    if (object.size() > LARGEST_COPY) {
      return false;
    }
    S3Key from = S3Key.of(object.location());
    S3Key to = S3Key.of(location);
    ask(
        "write",
        to,
        () ->
            client.copyObject(
                copy ->
                    copy.sourceBucket(from.bucket())
                        .sourceKey(from.name())
                        .destinationBucket(to.bucket())
                        .destinationKey(to.name())));
    return true;
  }

  @Override
  public void delete(String location) {
    S3Key key = S3Key.of(location);
    unless(
        Set.of(404),
        "remove",
        key,
        () -> client.deleteObject(delete -> delete.bucket(key.bucket()).key(key.name())));
  }

  @Override
  public boolean holdsKeys() {
    return access.keys() != null;
  }

  @Override
  public Map<String, String> settings() {
    return access.forWorkers();
  }

  /** Makes a request, and words its failure. */
  <T> T ask(String verb, S3Key key, Supplier<T> request) {
    return unless(Set.of(), verb, key, request).orElseThrow();
  }

  /**
   * Empty after one of the expected statuses. The server's own words are left out: they may quote a
   * key.
   */
  private <T> Optional<T> unless(
      Set<Integer> expected, String verb, S3Key key, Supplier<T> request) {
    String problem = "cannot " + verb + " " + key + ": ";
    try {
      return Optional.of(request.get());
    } catch (S3Exception e) {
      int status = e.statusCode();
      if (expected.contains(status)) {
        return Optional.empty();
      }
      String code = e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
      String answer =
          access
              + " answers "
              + status
              + (code == null || !code.matches("[\\w.]+") ? "" : " " + code);
      if (status == 401 || status == 403) {
        throw new Denied(
            problem
                + answer
                + (access.isAnonymous()
                    ? ", and no valid credentials were found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE"
                    : "; check the AWS credentials, and what they allow"));
      } else if ("NoSuchBucket".equals(code)) {
        throw new Failure(problem + access + " has no bucket `" + key.bucket() + "`");
      } else if (status == 429
          || (status >= 500 && status != 501)
          || "RequestTimeout".equals(code)) {
        throw new Unavailable(problem + answer);
      }
      throw new Failure(
          problem
              + answer
              + (status == 301 || status == 400
                  ? "; check AWS_REGION, and the bucket's name"
                  : ""));
    } catch (SdkException | IllegalArgumentException e) {
      Throwable cause = e;
      while (cause != null && !(cause instanceof IOException)) {
        cause = cause.getCause();
      }
      if (cause == null) {
        throw new Failure(problem + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
      }
      throw new Unavailable(problem + access + " cannot be reached: " + cause.getMessage());
    }
  }

  private static String bare(@Nullable String tag) {
    return tag == null ? "" : tag.replace("\"", "");
  }

  private static @Nullable String quoted(String version) {
    return version.isEmpty() ? null : '"' + version + '"';
  }

  private static Instant time(@Nullable Instant told) {
    return Objects.requireNonNullElse(told, Instant.EPOCH);
  }
}
