package dev.graphloom.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.GroupStage;
import dev.graphloom.internal.shuffle.Groups;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.spi.Folder;
import java.util.List;

/** The join of references with vertices. Offers are held, and questions stream past them. */
record LookUp(Merging merging) implements GroupStage {
  @Override
  public List<Channel> channels() {
    return VertexOutput.channels(merging, Merging.RELAYS, Merging.ANSWERS, Merging.EDGES);
  }

  @Override
  public Folder folder(Outbox out) {
    return new Answering(
        merging,
        out,
        new VertexOutput(merging, out),
        new Settlement(merging, out),
        new Coincidences.Overlap(merging.schema));
  }

  private record Answering(
      Merging merging,
      Outbox out,
      VertexOutput vertices,
      Settlement settlement,
      Coincidences.Overlap overlap)
      implements Folder {
    @Override
    public void accept(Slice first, Groups rest) {
      switch (first.group().readByte()) {
        case LookupEntry.BY_KEY -> answerByKey(first, rest);
        case LookupEntry.BY_COPY_ID -> CopyIds.check(merging, first, rest, out);
        default -> answerByPosition(first, rest);
      }
    }

    private void answerByPosition(Slice first, Groups rest) {
      Answer outcome = Answer.read(merging, first.payload());
      for (Slice entry = rest.next(); entry != null; entry = rest.next()) {
        settlement.reply(Question.read(merging, entry.payload()), outcome);
      }
    }

    @Override
    public void finish() {
      vertices.flush();
      overlap.flush(out.tally());
    }

    private void answerByKey(Slice first, Groups rest) {
      if (!rest.hasNext() && isOffer(first)) {
        return;
      }
      Directory directory = new Directory(merging.limits.recordElements());
      for (Slice entry = first; entry != null; entry = rest.next()) {
        if (isOffer(entry)) {
          directory.add(LookupEntry.readOffer(merging, entry));
          continue;
        }
        Question question = Question.read(merging, entry.payload());
        MadeEdge.Wanted key = requireNonNull(question.key());
        Answer answer = directory.find(key, question.search());
        if (merging.lookups.seeks(question) && directory.needsStore(key, question.search())) {
          vertices.seek(key);
        }
        if (answer.count() == 0 && question.creates()) {
          create(key, question.at());
          directory.addCreated(key);
          answer = directory.find(key, question.search());
        }
        settlement.reply(question, answer);
      }
      overlap.count(directory.examples());
    }

    private static boolean isOffer(Slice entry) {
      return entry.subkey().readByte() == LookupEntry.OFFER;
    }

    private void create(MadeEdge.Wanted key, Position at) {
      PropertyFold fold = PropertyFold.of(vertices.account(key.type()).rules, key.values());
      vertices.add(key.type(), key.values(), fold.finish(), fold.defaulted(), 1, at);
    }
  }
}
