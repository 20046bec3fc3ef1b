package dev.graphloom.internal.merge;

import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.GroupStage;
import dev.graphloom.internal.shuffle.Groups;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.spi.Folder;
import java.util.List;

/** Folds the occurrences of each identity into one vertex, and offers it to those who look. */
record MergeVertices(Merging merging) implements GroupStage {
  @Override
  public List<Channel> channels() {
    return VertexOutput.channels(merging, Merging.LOOKUPS, Merging.EDGES);
  }

  @Override
  public Folder folder(Outbox out) {
    VertexOutput output = new VertexOutput(merging, out);
    Settlement settlement = new Settlement(merging, out);
    return new Folder() {
      @Override
      public void accept(Slice first, Groups rest) {
        OneVertex vertex =
            new OneVertex(
                merging, merging.schema.vertex(first.group().readInt()), output, settlement, out);
        for (Slice entry = first; entry != null; entry = rest.next()) {
          vertex.add(Position.read(entry.subkey()), VertexEntry.read(merging, entry.payload()));
        }
        vertex.finish();
      }

      @Override
      public void finish() {
        output.flush();
      }
    };
  }
}
