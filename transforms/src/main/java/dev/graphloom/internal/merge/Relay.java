package dev.graphloom.internal.merge;

import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.GroupStage;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import java.util.List;

/** Passes the answer to one question on to the equal questions that waited behind it. */
record Relay(Merging merging) implements GroupStage {
  private static final int ANSWER = 0;
  private static final int QUESTION = 1;

  static void await(Merging merging, Question leader, Question waiting, Outbox out) {
    Entry entry = start(leader, QUESTION, out);
    waiting.writeTo(merging, entry);
    out.send(Merging.RELAYS, entry);
  }

  static void answer(Merging merging, Question leader, Answer answer, Outbox out) {
    Entry entry = start(leader, ANSWER, out);
    answer.writeTo(merging, entry);
    out.send(Merging.RELAYS, entry);
  }

  private static Entry start(Question leader, int kind, Outbox out) {
    Entry entry = out.entry();
    leader.at().writeTo(entry);
    entry.writeCount(leader.slot());
    entry.endGroup();
    entry.writeByte(kind);
    entry.endKey();
    return entry;
  }

  @Override
  public List<Channel> channels() {
    return merging.channels(Merging.ANSWERS, Merging.EDGES);
  }

  @Override
  public Folder folder(Outbox out) {
    Settlement settlement = new Settlement(merging, out);
    return (first, rest) -> {
      Answer answer = Answer.read(merging, first.payload());
      for (Slice entry = rest.next(); entry != null; entry = rest.next()) {
        settlement.reply(Question.read(merging, entry.payload()), answer);
      }
    };
  }
}
