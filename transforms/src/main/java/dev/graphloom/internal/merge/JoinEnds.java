package dev.graphloom.internal.merge;

import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.GroupStage;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import java.util.ArrayList;
import java.util.List;

/** Brings an edge that had several questions together with their answers. */
record JoinEnds(Merging merging) implements GroupStage {
  static void await(Merging merging, OpenEdge edge, Outbox out) {
    Entry entry = start(edge.at(), 0, out);
    edge.writeTo(merging, entry);
    out.send(Merging.ANSWERS, entry);
  }

  static void answer(Merging merging, Question question, Answer answer, Outbox out) {
    Entry entry = start(question.at(), 1 + question.slot(), out);
    answer.writeTo(merging, entry);
    out.send(Merging.ANSWERS, entry);
  }

  private static Entry start(Position edge, int place, Outbox out) {
    Entry entry = out.entry();
    edge.writeTo(entry);
    entry.endGroup();
    entry.writeOrdered(place);
    entry.endKey();
    return entry;
  }

  @Override
  public List<Channel> channels() {
    return List.of(Merging.EDGES);
  }

  @Override
  public Folder folder(Outbox out) {
    Settlement settlement = new Settlement(merging, out);
    return (first, rest) -> {
      List<Answer> answers = new ArrayList<>(2);
      for (Slice entry = rest.next(); entry != null; entry = rest.next()) {
        answers.add(Answer.read(merging, entry.payload()));
      }
      settlement.settle(OpenEdge.read(merging, first.payload()), answers);
    };
  }
}
