package dev.graphloom.internal.shuffle;

import java.io.IOException;
import org.apache.beam.sdk.values.KV;

/** A stage that folds the entries of each identity, whatever the {@code GroupByKey} grouped by. */
public interface GroupStage extends Stage<KV<byte[], Iterable<byte[]>>> {
  Folder folder(Outbox out);

  /** Serves one bundle. */
  interface Folder extends Groups.Fold {
    default void finish() {}
  }

  @Override
  default Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
    Folder folder = folder(out);
    return new Worker<>() {
      @Override
      public void process(KV<byte[], Iterable<byte[]>> group) throws IOException {
        Groups.forEach(group.getValue(), folder);
      }

      @Override
      public void finish() {
        folder.finish();
      }
    };
  }
}
