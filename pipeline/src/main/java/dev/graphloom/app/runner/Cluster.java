package dev.graphloom.app.runner;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.diagnostic.UsageException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.client.deployment.ClusterClientFactory;
import org.apache.flink.client.deployment.ClusterDescriptor;
import org.apache.flink.client.deployment.ClusterRetrieveException;
import org.apache.flink.client.deployment.DefaultClusterClientServiceLoader;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.runtime.messages.webmonitor.ClusterOverview;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** A Flink session cluster, as the settings with which a client reaches it. */
record Cluster(Configuration settings) {
  private static final int ANSWER_SECONDS = 8;

  private static volatile @Nullable Cluster ofFlinkRun;

  /** The cluster with this REST address; TLS and the like come from {@code FLINK_CONF_DIR}. */
  static Cluster at(String address) {
    URI uri = parse(address);
    Configuration settings = GlobalConfiguration.loadConfiguration();
    settings.set(DeploymentOptions.TARGET, "remote");
    settings.set(RestOptions.ADDRESS, uri.getHost());
    settings.set(RestOptions.PORT, uri.getPort());
    return new Cluster(settings);
  }

  /** The cluster that {@code flink run} was pointed at, if that is what started us. */
  static @Nullable Cluster ofFlinkRun() {
    return ofFlinkRun;
  }

  static void adoptFlinkRun() {
    Configuration settings =
        Configuration.fromMap(
            StreamExecutionEnvironment.getExecutionEnvironment().getConfiguration().toMap());
    String target = settings.getOptional(DeploymentOptions.TARGET).orElse("local");
    if (!target.equals("remote") && !target.endsWith("-session")) {
      throw new IllegalStateException(
          "graphloom runs several jobs and writes files between them, so start it with `flink run` on a session cluster");
    }
    ofFlinkRun = new Cluster(settings);
  }

  String address() {
    return settings.get(RestOptions.ADDRESS) + ":" + settings.get(RestOptions.PORT);
  }

  /** Empty with TLS, on this machine, or where the settings turn TLS off in so many words. */
  Optional<String> exposure() {
    return settings.contains(SecurityOptions.SSL_REST_ENABLED) || isOnThisMachine()
        ? Optional.empty()
        : Optional.of(
            "it would reach "
                + address()
                + " without TLS; set `security.ssl.rest.enabled` in the config.yaml of FLINK_CONF_DIR:"
                + " true for TLS, or false on a network that you trust");
  }

  private boolean isOnThisMachine() {
    try {
      return "remote".equals(settings.get(DeploymentOptions.TARGET))
          && InetAddress.getByName(settings.get(RestOptions.ADDRESS)).isLoopbackAddress();
    } catch (UnknownHostException e) {
      return false;
    }
  }

  /** A client that bears with a JobManager that is away for a while. */
  RestClusterClient<?> open() {
    return open(settings);
  }

  /** Asks once, so that a wrong address shows within seconds. */
  ClusterOverview overview() {
    Configuration impatient = new Configuration(settings);
    impatient.set(RestOptions.RETRY_MAX_ATTEMPTS, 0);
    impatient.set(RestOptions.CONNECTION_TIMEOUT, Duration.ofSeconds(ANSWER_SECONDS - 3));
    try (RestClusterClient<?> client = open(impatient)) {
      return client.getClusterOverview().get(ANSWER_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      throw unreachable(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw unreachable(e);
    }
  }

  private RestClusterClient<?> open(Configuration with) {
    ClusterClientFactory<Object> factory =
        new DefaultClusterClientServiceLoader().getClusterClientFactory(with);
    try (ClusterDescriptor<Object> descriptor = factory.createClusterDescriptor(with)) {
      return (RestClusterClient<?>)
          descriptor.retrieve(factory.getClusterId(with)).getClusterClient();
    } catch (ClusterRetrieveException | RuntimeException e) {
      throw unreachable(e);
    }
  }

  private LoadException unreachable(Exception cause) {
    String reason =
        cause instanceof TimeoutException
            ? "no answer in " + ANSWER_SECONDS + " seconds"
            : Failures.reason(cause);
    return new LoadException("cannot reach a Flink cluster at " + address() + ": " + reason, cause);
  }

  private static URI parse(String address) {
    UsageException wrong =
        new UsageException("--flink-master must be HOST:PORT, as in localhost:8081");
    try {
      URI uri = new URI("//" + address.replaceFirst("^http://", ""));
      if (uri.getHost() == null
          || uri.getUserInfo() != null
          || uri.getPort() < 1
          || uri.getPort() > 65_535) {
        throw wrong;
      }
      return uri;
    } catch (URISyntaxException e) {
      throw wrong;
    }
  }
}
