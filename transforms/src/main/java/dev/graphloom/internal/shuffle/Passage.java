package dev.graphloom.internal.shuffle;

import java.io.Serializable;
import org.apache.beam.sdk.util.SerializableUtils;

/** How a stage gets to the workers. */
interface Passage<I> extends Serializable {
  Stage<I> arrive();

  /** As bytes, since the DirectRunner serializes a DoFn several times for each bundle. */
  static <I> Passage<I> serialized(Stage<I> stage) {
    return new Serialized<>(SerializableUtils.serializeToByteArray(stage));
  }

  /** For workers anywhere. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Serialized<I>(byte[] bytes) implements Passage<I> {
    @Override
    @SuppressWarnings("unchecked") // it is the stage that was serialized
    public Stage<I> arrive() {
      return (Stage<I>) SerializableUtils.deserializeFromByteArray(bytes, "stage");
    }
  }
}
