package dev.graphloom.internal.shuffle;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * The work of one DoFn, in plain Java. A stage is immutable and travels to the workers; running
 * state belongs to the {@link Worker} that it starts for each bundle.
 */
public interface Stage<I> extends Serializable {
  /** The channels that it may send to. */
  List<Channel> channels();

  Worker<I> start(Outbox out);

  /** Handles the elements of one bundle. */
  interface Worker<I> {
    void process(I input) throws IOException;

    /** Sends whatever was held back. */
    default void finish() throws IOException {}
  }
}
