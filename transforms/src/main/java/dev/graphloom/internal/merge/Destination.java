package dev.graphloom.internal.merge;

import dev.graphloom.graph.Element;
import dev.graphloom.graph.Reject;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Outbox;
import java.io.Serializable;
import java.util.List;

/** Where finished elements and rejects go: to a run folder, or on through the pipeline. */
public interface Destination extends Serializable {
  /** The channels that its writers send to. */
  List<Channel> channels();

  Writer open(Outbox out);

  /** Serves one bundle. */
  interface Writer {
    void add(Element element);

    /** Between two flushes, rejects come in source order and no other worker has any among them. */
    void add(Position at, Reject reject);

    void flush();
  }
}
