package dev.graphloom.internal.compile;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Grammar;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.Section;
import dev.graphloom.internal.plan.Connector;
import java.util.ArrayList;
import java.util.List;

/** Reads a Kafka connector. */
final class BindingsKafka {
  static final Section KAFKA = Grammar.section("kafka_connector");

  private BindingsKafka() {}

  /** One connector for each topic, so that adding a topic leaves a follower's others alone. */
  static List<Connector> compile(Fields kafka, Params params, String label) {
    Diagnostics problems = params.problems();
    kafka.choice("value_encoding", "json");
    KAFKA.keysOfShape("count").forEach(key -> kafka.count(key, 0));
    if (kafka.choice("auto_offset_reset", "earliest").equals("latest")) {
      problems.report(
          Code.IGNORED,
          kafka.span("auto_offset_reset"),
          "`auto_offset_reset: latest` changes nothing",
          "a topic is read from its start, and `follow` goes on from where it was");
    }
    Node.Scalar written = kafka.scalar("group_id");
    String group = written == null ? null : params.fill(written, text -> text);
    Struct annotations = params.values(kafka.pairs("row_annotations"));
    boolean withHeaders = kafka.flag("include_headers", false);
    boolean skipsExpired = kafka.choice("if_expired", "fail").equals("skip");
    if (kafka.has(kafka.require("topics")) && kafka.items("topics").isEmpty()) {
      problems.report(Code.BAD_VALUE, kafka.span("topics"), "`topics` must name a topic");
    }
    List<Connector> topics = new ArrayList<>();
    for (Node.Scalar topic : kafka.scalars("topics")) {
      if (!params.fill(topic, text -> "x").matches("[A-Za-z0-9._-]+")) {
        problems.report(
            Code.BAD_VALUE,
            topic.span(),
            "this is not the name of a topic",
            "a name has letters, digits, `.`, `_` and `-`; write several as a list");
      }
      topics.add(
          new Connector.Topic(
              label,
              params.fill(topic, text -> text),
              annotations,
              withHeaders,
              group,
              skipsExpired));
    }
    return topics;
  }
}
