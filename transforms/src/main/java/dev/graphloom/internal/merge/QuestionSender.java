package dev.graphloom.internal.merge;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sends the questions of open edges. Once a key has been asked for often, further questions wait in
 * a {@link Relay} behind one that asks for them all, so that a hub's group does not grow with its
 * edges.
 */
final class QuestionSender {
  private static final int MOST_IN_STRETCH = 200_000;

  private final Merging merging;
  private final Outbox out;
  private final Frequencies frequencies = new Frequencies();
  private final Map<Asked, Question> leaders = new HashMap<>();
  private int inStretch;

  private record Asked(int type, int key, Struct values, boolean creates, Step.Search search) {}

  QuestionSender(Merging merging, Outbox out) {
    this.merging = merging;
    this.out = out;
  }

  /** An edge with one question travels with it. Any other waits where its answers will be sent. */
  void ask(OpenEdge edge) {
    OpenEdge traveller = edge.questions() == 1 ? edge : null;
    if (traveller == null) {
      JoinEnds.await(merging, edge, out);
    }
    int slot = 0;
    for (OpenEdge.End end : List.of(edge.source(), edge.target())) {
      if (end instanceof OpenEdge.Awaited awaited) {
        Question question =
            new Question(traveller, edge.at(), slot++, null, false, Step.Search.NEVER, false);
        LookupEntry.askAfter(merging, edge.at().withOrder(awaited.order()), question, out);
      } else if (end instanceof OpenEdge.Sought sought) {
        boolean creates = Question.creates(edge, sought);
        for (MadeEdge.Wanted key : sought.reference().keys()) {
          send(
              key,
              new Question(
                  traveller, edge.at(), slot++, key, creates, edge.policy().search(), false));
        }
      }
    }
  }

  /** A leader must be the earliest of its crowd, since the earliest reference creates a vertex. */
  void endStretch() {
    frequencies.clear();
    leaders.clear();
    inStretch = 0;
  }

  private void send(MadeEdge.Wanted key, Question question) {
    if (!(merging.hubs instanceof Hubs.Folded hubs)) {
      LookupEntry.ask(merging, key, question, out);
      return;
    }
    if (frequencies.exceeds(key.values().hashCode() + key.type().index(), hubs.after())) {
      Question leader =
          leaders.computeIfAbsent(
              new Asked(
                  key.type().index(),
                  key.key(),
                  key.values(),
                  question.creates(),
                  question.search()),
              absent -> lead(key, question));
      Relay.await(merging, leader, question, out);
    } else {
      LookupEntry.ask(merging, key, question, out);
    }
    if (++inStretch >= MOST_IN_STRETCH) {
      endStretch();
    }
  }

  private Question lead(MadeEdge.Wanted key, Question first) {
    Question leader =
        new Question(null, first.at(), first.slot(), key, first.creates(), first.search(), true);
    LookupEntry.ask(merging, key, leader, out);
    return leader;
  }
}
