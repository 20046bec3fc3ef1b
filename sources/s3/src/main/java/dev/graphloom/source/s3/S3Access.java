package dev.graphloom.source.s3;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.endpoint.AwsClientEndpointProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Where S3 is, and who asks. Each comes in the usual AWS ways; on a worker whose environment does
 * not say, it is as the client has it.
 *
 * @param endpoint null for Amazon's own
 * @param keys those that a worker may be given; null if there are none, or they expire
 */
record S3Access(
    @Nullable URI endpoint,
    String region,
    AwsCredentialsProvider credentials,
    @Nullable AwsCredentials keys) {
  private static final String ENDPOINT = "s3.endpoint";
  private static final String REGION = "s3.region";
  private static final String KEY = "s3.key";
  private static final String SECRET = "s3.secret";
  private static final String TOKEN = "s3.token";

  /** With the SDK's pauses, about ten seconds of trying. */
  private static final int ATTEMPTS = 8;

  /** After a server's restart, each connection that is still pooled would use up an attempt. */
  private static final Duration LONGEST_IDLE = Duration.ofSeconds(2);

  static S3Access find(Map<String, String> carried) {
    URI endpoint =
        ownEndpoint()
            .or(() -> Optional.ofNullable(carried.get(ENDPOINT)).map(URI::create))
            .orElse(null);
    String region = ownRegion().orElse(carried.getOrDefault(REGION, Region.US_EAST_1.id()));
    String key = carried.get(KEY);
    if (key != null && SdkSystemSetting.AWS_ACCESS_KEY_ID.getStringValue().isEmpty()) {
      String secret = requireNonNull(carried.get(SECRET));
      String token = carried.get(TOKEN);
      AwsCredentials keys =
          token == null
              ? AwsBasicCredentials.create(key, secret)
              : AwsSessionCredentials.create(key, secret, token);
      return new S3Access(endpoint, region, StaticCredentialsProvider.create(keys), keys);
    }
    AwsCredentialsProvider usual = DefaultCredentialsProvider.builder().build();
    try {
      AwsCredentials found = usual.resolveCredentials();
      boolean renewed =
          found instanceof AwsSessionCredentials
              && SdkSystemSetting.AWS_SESSION_TOKEN.getStringValue().isEmpty();
      return new S3Access(endpoint, region, usual, renewed ? null : found);
    } catch (SdkException none) {
      // A public bucket needs none.
      return new S3Access(endpoint, region, AnonymousCredentialsProvider.create(), null);
    }
  }

  private static Optional<URI> ownEndpoint() {
    try {
      Optional<URI> endpoint =
          AwsClientEndpointProvider.builder()
              .serviceEndpointOverrideEnvironmentVariable("AWS_ENDPOINT_URL_S3")
              .serviceEndpointOverrideSystemProperty("aws.endpointUrlS3")
              .serviceProfileProperty("s3")
              .resolveFromOverrides();
      if (endpoint.stream()
          .allMatch(
              uri -> uri.toString().matches("(?i)https?://.*") && uri.getUserInfo() == null)) {
        return endpoint;
      }
    } catch (SdkException | IllegalArgumentException ignored) {
      // Its message may quote a secret.
    }
    throw new LoadException(
        "the endpoint in AWS_ENDPOINT_URL is not of the form https://HOST:PORT, or an AWS profile cannot be read");
  }

  /** The instance is not asked, which is slow elsewhere: Amazon redirects to a bucket's region. */
  private static Optional<String> ownRegion() {
    try {
      return SdkSystemSetting.AWS_REGION
          .getStringValue()
          .or(() -> Optional.ofNullable(System.getenv("AWS_DEFAULT_REGION")))
          .filter(name -> !name.isBlank())
          .or(() -> Optional.of(new AwsProfileRegionProvider().getRegion().id()));
    } catch (SdkException none) {
      return Optional.empty();
    }
  }

  boolean isAnonymous() {
    return credentials instanceof AnonymousCredentialsProvider;
  }

  Map<String, String> forWorkers() {
    Map<String, String> settings = new HashMap<>(Map.of(REGION, region));
    if (endpoint != null) {
      settings.put(ENDPOINT, endpoint.toString());
    }
    if (keys != null) {
      settings.put(KEY, keys.accessKeyId());
      settings.put(SECRET, keys.secretAccessKey());
    }
    if (keys instanceof AwsSessionCredentials session) {
      settings.put(TOKEN, session.sessionToken());
    }
    return settings;
  }

  S3Client connect() {
    S3ClientBuilder client =
        S3Client.builder()
            .region(Region.of(region))
            .credentialsProvider(credentials)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            // The reaper's thread would keep each job's classes in a TaskManager for good.
            .httpClientBuilder(
                Apache5HttpClient.builder()
                    .maxConnections(1024)
                    .useIdleConnectionReaper(false)
                    .connectionMaxIdleTime(LONGEST_IDLE));
    if (SdkSystemSetting.AWS_MAX_ATTEMPTS.getStringValue().isEmpty()) {
      client.overrideConfiguration(
          all -> all.retryStrategy(retries -> retries.maxAttempts(ATTEMPTS)));
    }
    if (endpoint == null) {
      return client.crossRegionAccessEnabled(true).build();
    }
    // Other servers seldom have a host name for each bucket, or Amazon's newer checksums.
    return client
        .endpointOverride(endpoint)
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .serviceConfiguration(s3 -> s3.pathStyleAccessEnabled(true).chunkedEncodingEnabled(false))
        .build();
  }

  @Override
  public String toString() {
    return endpoint == null ? "Amazon S3" : endpoint.toString();
  }
}
