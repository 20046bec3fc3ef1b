package dev.graphloom.testservers;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A real MinIO on loopback, started once for all tests. The AWS SDK of this process is pointed at
 * it, and at nothing else.
 */
public final class S3Server {
  public static final String KEY = "loader-key";
  public static final String SECRET = "open-sesame-bucket";

  private static @Nullable S3Server shared;

  private final String program = Daemon.program("minio", "conda-forge's package minio-server");
  private final Daemon daemon = new Daemon("s3");

  private S3Server() throws IOException {
    start();
    Map.of(
            "aws.endpointUrlS3",
            endpoint(),
            "aws.accessKeyId",
            KEY,
            "aws.secretAccessKey",
            SECRET,
            "aws.region",
            "us-east-1",
            "aws.disableEc2Metadata",
            "true",
            "aws.maxAttempts",
            "4")
        .forEach(System::setProperty);
  }

  public static synchronized S3Server shared() throws IOException {
    if (shared == null) {
      shared = new S3Server();
    }
    return shared;
  }

  public String endpoint() {
    return "http://127.0.0.1:" + daemon.port();
  }

  /** What points another process at it. */
  public Map<String, String> environment() {
    return Map.of(
        "AWS_ENDPOINT_URL",
        endpoint(),
        "AWS_ACCESS_KEY_ID",
        KEY,
        "AWS_SECRET_ACCESS_KEY",
        SECRET,
        "AWS_EC2_METADATA_DISABLED",
        "true");
  }

  /** Starts it again, with what it held. */
  public void start() throws IOException {
    daemon.start(
        Map.of(
            "MINIO_ROOT_USER",
            KEY,
            "MINIO_ROOT_PASSWORD",
            SECRET,
            "MINIO_BROWSER",
            "off",
            "MINIO_UPDATE",
            "off"),
        this::isReady,
        program,
        "server",
        "--quiet",
        "--address",
        "127.0.0.1:" + daemon.port(),
        "--certs-dir",
        "certs",
        "data");
  }

  public void kill() {
    daemon.kill();
  }

  private boolean isReady() {
    try {
      URI.create(endpoint() + "/minio/health/cluster").toURL().openStream().close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
