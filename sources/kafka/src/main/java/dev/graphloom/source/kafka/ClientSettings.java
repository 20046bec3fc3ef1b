package dev.graphloom.source.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.Confidential;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Connector;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How a cluster is reached, with secrets that no message or {@code toString} shows. Certificates
 * are held as text, so that workers need no files.
 *
 * @param label names the environment variables
 * @param properties by the names that Kafka's clients give them
 */
record ClientSettings(String label, Map<String, String> properties) implements Confidential {
  static final String SERVERS = "bootstrap.servers";
  private static final String PROTOCOL = "security.protocol";
  private static final String LOGIN = "sasl.jaas.config";
  private static final String KEY_PASSWORD = "ssl.key.password";

  static ClientSettings of(String label, Map<String, String> environment) {
    Variables variables = new Variables(label, environment);
    Map<String, String> properties = new TreeMap<>(Map.of("client.id", "graphloom"));
    variables.file("CONFIG_FILE").ifPresent(text -> properties.putAll(parse(text)));
    Map.of(
            "BOOTSTRAP_SERVERS", SERVERS,
            "SECURITY_PROTOCOL", PROTOCOL,
            "CLIENT_ID", "client.id",
            "SASL_MECHANISM", "sasl.mechanism",
            "SSL_KEY_PASSWORD", KEY_PASSWORD)
        .forEach((part, key) -> variables.get(part).ifPresent(value -> properties.put(key, value)));
    if (!properties.containsKey(SERVERS)) {
      throw new LoadException(
          "set %s to the brokers of the Kafka cluster `%s`, as in host:9092"
              .formatted(variables.name("BOOTSTRAP_SERVERS"), label));
    }
    addCertificates(variables, properties);
    variables.get("SASL_USERNAME").ifPresent(user -> addLogin(user, variables, properties));
    // A password travels without TLS only where somebody says so.
    boolean tls = properties.keySet().stream().anyMatch(key -> key.startsWith("ssl."));
    properties.putIfAbsent(
        PROTOCOL, properties.containsKey(LOGIN) ? "SASL_SSL" : tls ? "SSL" : "PLAINTEXT");
    return new ClientSettings(label, properties);
  }

  private static void addCertificates(Variables variables, Map<String, String> properties) {
    variables
        .file("SSL_CA_LOCATION")
        .ifPresent(
            pem ->
                properties.putAll(
                    Map.of("ssl.truststore.type", "PEM", "ssl.truststore.certificates", pem)));
    variables
        .file("SSL_CERTIFICATE_LOCATION")
        .ifPresent(
            pem ->
                properties.putAll(
                    Map.of(
                        "ssl.keystore.type",
                        "PEM",
                        "ssl.keystore.certificate.chain",
                        pem,
                        "ssl.keystore.key",
                        variables.file("SSL_KEY_LOCATION").orElse(pem))));
  }

  private static void addLogin(String user, Variables variables, Map<String, String> properties) {
    String mechanism = properties.getOrDefault("sasl.mechanism", "PLAIN").toUpperCase(Locale.ROOT);
    if (!mechanism.equals("PLAIN") && !mechanism.startsWith("SCRAM-")) {
      throw new LoadException(
          "a user name is for PLAIN and SCRAM; for %s, name a file of client properties in %s"
              .formatted(mechanism, variables.name("CONFIG_FILE")));
    }
    String password =
        variables
            .get("SASL_PASSWORD")
            .orElseThrow(() -> new LoadException("set " + variables.name("SASL_PASSWORD")));
    properties.put("sasl.mechanism", mechanism);
    properties.put(
        LOGIN,
        "org.apache.kafka.common.security.%s required username=%s password=%s;"
            .formatted(
                mechanism.equals("PLAIN") ? "plain.PlainLoginModule" : "scram.ScramLoginModule",
                quoted(user),
                quoted(password)));
  }

  private static String quoted(String text) {
    return '"'
        + text.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }

  private static Map<String, String> parse(String text) {
    Properties file = new Properties();
    try {
      file.load(new StringReader(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.stringPropertyNames().stream()
        .collect(Collectors.toMap(name -> name, file::getProperty));
  }

  /** Where it looks for the cluster, and how. */
  String address() {
    return properties.get(SERVERS) + " (" + properties.get(PROTOCOL) + ")";
  }

  @Override
  public Optional<String> secret() {
    return properties.keySet().stream()
        .filter(key -> key.equals(LOGIN) || key.matches(".*\\.(key|password|secret)"))
        .findAny()
        .map(key -> "the credentials of the Kafka cluster `" + label + "`");
  }

  @Override
  public String toString() {
    return label;
  }

  private record Variables(String label, Map<String, String> environment) {
    String name(String part) {
      return Connector.variable(label, part);
    }

    Optional<String> get(String part) {
      return Optional.ofNullable(environment.get(name(part))).filter(value -> !value.isEmpty());
    }

    Optional<String> file(String part) {
      return get(part).map(path -> new String(Disk.read(Path.of(path)), UTF_8));
    }
  }
}
