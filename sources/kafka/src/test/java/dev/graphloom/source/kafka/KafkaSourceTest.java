package dev.graphloom.source.kafka;

import static dev.graphloom.testservers.KafkaBroker.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.manifest.YamlParser;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.spi.Folder;
import dev.graphloom.spi.Source;
import dev.graphloom.testservers.KafkaBroker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(180)
class KafkaSourceTest {
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, Saved> folders = new HashMap<>();
  private KafkaBroker broker;
  private @Nullable ChangeLog log;
  private Struct cursor = Struct.EMPTY;

  @TempDir Path folder;

  @BeforeEach
  void findBroker() throws IOException {
    broker = KafkaBroker.shared();
    environment.put("KAFKA_BOOTSTRAP_SERVERS", broker.address());
  }

  @AfterEach
  void closeLog() {
    if (log != null) {
      log.close();
    }
  }

  @Test
  void theManualsExampleGivesItsRecords() throws Exception {
    String page = Files.readString(Path.of("../../docs/sources.md"));
    Matcher example = Pattern.compile("(?s)## Kafka.*?```yaml\n(.*?)---\n(.*?)```").matcher(page);
    assertThat(example.find()).isTrue();
    Struct shown =
        (Struct) YamlParser.parse(example.group(2), Limits.DEFAULT, new Diagnostics()).value();
    broker.create("parts", 1);
    ((Value.Items) shown.get("messages"))
        .values()
        .forEach(value -> broker.send("parts", 0, null, Json.toText(value)));

    Taken taken = read(parts(requests(example.group(1))));

    assertThat(new Value.Items(List.copyOf(taken.records))).isEqualTo(shown.get("records"));
  }

  @Test
  void aLoadReadsWhatWasCommittedAtItsSurveyAlsoWhenResumed() throws Exception {
    broker.create("orders", 11);
    send("orders", 10, 1);
    broker.send("orders", 2, "k", "oops");
    try (KafkaProducer<String, String> producer =
        broker.producer(Map.of("transactional.id", "t"))) {
      producer.initTransactions();
      for (int id = 2; id <= 4; id++) {
        producer.beginTransaction();
        await(producer.send(new ProducerRecord<>("orders", 2, "k", "{\"id\": " + id + "}")));
        if (id == 2) {
          producer.abortTransaction();
        } else if (id == 3) {
          producer.commitTransaction();
        }
      }
      List<Source.Part> surveyed = parts(topics("orders"));
      producer.commitTransaction();
      send("orders", 10, 5);

      assertThat(surveyed).map(Source.Part::order).isSorted();
      assertThat(read(surveyed).events)
          .hasSize(3)
          .endsWith("orders-2@3 3", "orders-10@0 1")
          .isEqualTo(read(parts(topics("orders"))).events)
          .first()
          .asString()
          .endsWith("(partition 2, offset 0)");
    }
  }

  @Test
  void aLargePartitionIsSplitAndNoneOfItMayExpireOrBeReplaced() throws Exception {
    broker.create("large", 1);
    try (KafkaProducer<String, String> producer =
        broker.producer(Map.of("compression.type", "lz4"))) {
      for (int id = 0; id < 70; id++) {
        await(
            producer.send(
                new ProducerRecord<>("large", "{\"id\": " + id + " ".repeat(500_000) + "}")));
      }
    }
    List<Source.Part> parts = parts(topics("large"));

    assertThat(parts.get(0).splits()).hasSize(3);
    assertThat(read(parts).events)
        .isEqualTo(IntStream.range(0, 70).mapToObj(i -> "large-0@" + i + " " + i).toList());
    expire("large", 5);
    assertThatThrownBy(() -> read(parts)).hasMessageContaining("large-0 expired");
    remake("large");
    assertThatThrownBy(() -> read(parts))
        .hasMessageContaining("has been deleted since this load began");
    assertThatThrownBy(() -> parts(topics("larg"))).hasMessageContaining("has no topic `larg`");
  }

  @Test
  void aFollowerPicksUpMessagesPartitionsAndTopics() {
    broker.create("a", 1);
    broker.create("b", 1);
    send("a", 0, 1);
    send("b", 0, 2);
    follow("a, group_id: watchers");
    assertThat(epoch()).containsExactly("truncate 0", "a-0@0 1");
    Struct idle = cursor;
    assertThat(epoch()).isEmpty();
    assertThat(cursor).isEqualTo(idle);

    await(broker.admin().createPartitions(Map.of("a", NewPartitions.increaseTo(2))).all());
    broker.awaitPartition("a", 1);
    send("a", 1, 3);
    broker.send("a", 0, "k", null);
    assertThat(log.lag(cursor)).isEqualTo(Map.of("a", 2L));
    log.read(cursor, new Taken());
    assertThat(epoch()).containsExactlyInAnyOrder("a-0@1 null", "a-1@0 3");
    assertThat(
            await(
                    broker
                        .admin()
                        .listConsumerGroupOffsets("watchers")
                        .partitionsToOffsetAndMetadata())
                .get(new TopicPartition("a", 0))
                .offset())
        .isEqualTo(2);

    follow("[b, a]");
    assertThat(epoch()).containsExactly("truncate 0", "b-0@0 2");
    follow("[b, a], row_annotations: {shop: 1}");
    assertThat(epoch()).hasSize(6).contains("truncate 1");
    follow("a");
    assertThat(epoch()).isEmpty();
  }

  @Test
  void whatExpiredUnreadStopsAFollowerAndATopicThatIsMadeAgainIsANewPart() throws Exception {
    broker.create("brief", 1);
    IntStream.range(0, 2).forEach(id -> send("brief", 0, id));
    expire("brief", 1);
    follow("brief, group_id: brief");
    assertThat(epoch()).containsExactly("truncate 0", "brief-0@1 1");
    IntStream.range(2, 5).forEach(id -> send("brief", 0, id));
    expire("brief", 4);

    assertThatThrownBy(this::epoch)
        .isExactlyInstanceOf(LoadException.class)
        .hasMessageContaining("offsets 2 to 3 of brief-0 expired");
    follow("brief, group_id: brief, if_expired: skip");
    assertThat(epoch()).containsExactly("brief-0@4 4");

    remake("brief");
    send("brief", 0, 9);
    Taken taken = new Taken();
    log.read(cursor, taken);
    assertThat(taken.events).containsExactly("brief-0~1@0 9");
    assertThat(taken.orders.get(0)).isGreaterThan(TopicPosition.part("brief", 0, 99).order());
  }

  @Test
  void saslAndTlsComeFromTheEnvironment() throws Exception {
    broker.create("guarded", 1);
    send("guarded", 0, 1);
    environment.putAll(
        Map.of(
            "KAFKA_BOOTSTRAP_SERVERS",
            broker.secureAddress(),
            "KAFKA_SASL_USERNAME",
            KafkaBroker.USER,
            "KAFKA_SASL_PASSWORD",
            "mistyped"));
    assertThatThrownBy(() -> parts(topics("guarded")))
        .isExactlyInstanceOf(LoadException.class)
        .hasMessageContaining("certification path");

    environment.put("KAFKA_SSL_CA_LOCATION", broker.certificate().toString());
    assertThatThrownBy(() -> parts(topics("guarded")))
        .isExactlyInstanceOf(LoadException.class)
        .hasMessageContaining("Authentication failed")
        .hasMessageNotContaining("mistyped");

    environment.put("KAFKA_SASL_PASSWORD", KafkaBroker.PASSWORD);
    assertThat(read(parts(topics("guarded"))).events).containsExactly("guarded-0@0 1");
  }

  @Test
  void aBrokerThatIsDownIsWaitedFor() throws Exception {
    Path config =
        Files.writeString(
            folder.resolve("client"), "default.api.timeout.ms=3000\nrequest.timeout.ms=3000");
    environment.put("KAFKA_CONFIG_FILE", config.toString());
    broker.create("steady", 1);
    follow("steady");
    epoch();
    send("steady", 0, 1);

    broker.kill();
    try {
      assertThatThrownBy(this::epoch)
          .isInstanceOf(ChangeLog.Unavailable.class)
          .hasMessageContaining("does not answer");
    } finally {
      broker.start();
    }

    List<String> events = null;
    while (events == null) {
      try {
        events = epoch();
      } catch (ChangeLog.Unavailable whileItStarts) {
        Thread.sleep(100);
      }
    }
    assertThat(events).containsExactly("steady-0@0 1");
  }

  private void send(String topic, int partition, int id) {
    broker.send(topic, partition, "k", "{\"id\": " + id + "}");
  }

  private void expire(String topic, long before) {
    await(
        broker
            .admin()
            .deleteRecords(
                Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(before)))
            .all());
  }

  private void remake(String topic) throws InterruptedException {
    await(broker.admin().deleteTopics(List.of(topic)).all());
    while (await(broker.admin().listTopics().names()).contains(topic)) {
      Thread.sleep(10);
    }
    broker.create(topic, 1);
  }

  private List<Source.Request> topics(String keys) {
    return requests("bindings: {connectors: [{resource_name: things, topics: " + keys + "}]}");
  }

  private List<Source.Request> requests(String bindings) {
    return Taken.connectors(bindings).stream()
        .<Source.Request>map(
            connector ->
                new SourceRequest(
                    "things",
                    (Connector.Sourced) connector,
                    List.of(),
                    Optional.empty(),
                    ".",
                    Limits.DEFAULT,
                    environment,
                    () ->
                        folders.computeIfAbsent(
                            connector.describe(), first -> new Saved(new TreeMap<>()))))
        .toList();
  }

  private static List<Source.Part> parts(List<Source.Request> requests) {
    try (Source source = Source.named("kafka").orElseThrow()) {
      return requests.stream().flatMap(request -> source.parts(request).stream()).toList();
    }
  }

  /** From serialized copies, which are all that a worker has. */
  private static Taken read(List<Source.Part> parts) throws IOException, ClassNotFoundException {
    Taken taken = new Taken();
    for (Source.Part part : parts) {
      taken.part = part.name();
      for (Source.Split split : part.splits()) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
          out.writeObject(split);
        }
        ((Source.Split)
                new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
            .read(taken);
      }
    }
    return taken;
  }

  private void follow(String keys) {
    closeLog();
    log = new KafkaSource().follow(topics(keys), new Source.Follower("test", false)).get("kafka");
  }

  private List<String> epoch() {
    Taken taken = new Taken();
    cursor = log.read(cursor, taken);
    log.acknowledge(cursor);
    return taken.events;
  }

  private record Saved(Map<String, byte[]> files) implements Folder {
    @Override
    public void write(String name, Content content) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      Disk.writing(name, () -> content.writeTo(out));
      files.put(name, out.toByteArray());
    }

    @Override
    public InputStream read(String name) {
      return new ByteArrayInputStream(files.get(name));
    }

    @Override
    public void remove(String name) {
      files.remove(name);
    }

    @Override
    public List<String> names() {
      return List.copyOf(files.keySet());
    }
  }
}
