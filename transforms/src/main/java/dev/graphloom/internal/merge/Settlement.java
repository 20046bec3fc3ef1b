package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.expand.Skip;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.ArrayList;
import java.util.List;

/** Decides what an edge becomes once its questions are answered, and accounts for that. */
final class Settlement {
  static final String CREATED = "the end was created";

  private final Merging merging;
  private final Outbox out;
  private final Tally tally;
  private final EdgeSender edges;

  Settlement(Merging merging, Outbox out) {
    this.merging = merging;
    this.out = out;
    this.tally = out.tally();
    this.edges = new EdgeSender(merging, out);
  }

  /** Settles the question's edge, or sends the answer to where that waits. */
  void reply(Question question, Answer answer) {
    if (question.edge() != null && question.sureEdges() > 0) {
      OpenEdge edge = question.edge();
      countLookup(
          edge,
          edge.variants().get(0).subject(),
          combine(edge.source(), List.of(answer)),
          combine(edge.target(), List.of(answer)),
          question.sureEdges());
    } else if (question.edge() != null) {
      settle(question.edge(), List.of(answer));
    } else if (question.leads()) {
      Relay.answer(merging, question, answer, out);
    } else {
      JoinEnds.answer(merging, question, answer, out);
    }
  }

  /** The answers are in the order of the edge's questions. */
  void settle(OpenEdge edge, List<Answer> answers) {
    int split = edge.source().questions();
    Answer source = combine(edge.source(), answers.subList(0, split));
    Answer target = combine(edge.target(), answers.subList(split, answers.size()));
    Subject subject = likeliest(edge, source, target).subject();
    if (isDropped(edge.source(), source) || isDropped(edge.target(), target)) {
      skip(edge, subject, Skip.END_REPEATED);
      return;
    }
    if (edge.source() instanceof OpenEdge.Sought || edge.target() instanceof OpenEdge.Sought) {
      countLookup(edge, subject, source, target, 1);
    }
    if (source.count() == 0 || target.count() == 0) {
      skip(edge, subject, Skip.END_NOT_FOUND);
      if (edge.policy().missing() == Step.Missing.FAIL) {
        stop(
            edge,
            subject
                + " has references that find no vertex, and the manifest says `if_missing: fail`;"
                + " correct the input, or choose skip or create");
      }
    } else if (source.count() > 1 || target.count() > 1) {
      settleAmbiguous(edge, subject, source, target);
    } else {
      link(edge, subject, source.vertices().get(0), target.vertices().get(0));
    }
  }

  private void settleAmbiguous(OpenEdge edge, Subject subject, Answer source, Answer target) {
    int limit = merging.limits.recordElements();
    Step.Ambiguity rule = edge.policy().ambiguity();
    boolean tooMany =
        rule == Step.Ambiguity.ALL && (double) source.count() * target.count() > limit;
    List<Identity> sources = tooMany ? List.of() : rule.take(source.vertices());
    sources.forEach(
        from -> rule.take(target.vertices()).forEach(to -> link(edge, subject, from, to)));
    if (sources.isEmpty()) {
      skip(edge, subject, Skip.END_AMBIGUOUS);
    }
    if (rule == Step.Ambiguity.ERROR) {
      stop(
          edge,
          subject
              + " has references that find several vertices, and the manifest says `on_ambiguous: error`;"
              + " correct the input, or choose all, first or skip");
    } else if (tooMany) {
      stop(
          edge,
          subject
              + " has a reference that would make more than "
              + Printable.count(limit)
              + " edges; use a narrower key, choose another `on_ambiguous`, or raise --max-record-elements");
    }
  }

  private void link(OpenEdge edge, Subject subject, Identity source, Identity target) {
    MadeEdge.Variant variant = MadeEdge.Variant.joining(edge.variants(), source, target);
    if (variant == null) {
      skip(edge, subject, Skip.UNDECLARED);
    } else {
      edges.send(edge.at(), source, target, variant);
    }
  }

  /** One answer for an end, which may have been sought under several types. */
  private static Answer combine(OpenEdge.End end, List<Answer> answers) {
    if (end instanceof OpenEdge.Known known) {
      return Answer.of(known.vertex());
    }
    if (answers.size() == 1) {
      return answers.get(0);
    }
    List<Identity> vertices = new ArrayList<>();
    long count = 0;
    boolean matched = false;
    Answer.Explanation closest = null;
    for (Answer answer : answers) {
      vertices.addAll(answer.vertices());
      count += answer.count();
      Answer.Explanation explanation = answer.explanation();
      matched |= explanation == null;
      if (explanation != null
          && (closest == null || explanation.closeness().exceeds(closest.closeness()))) {
        closest = explanation;
      }
    }
    return new Answer(vertices, count, matched ? null : closest);
  }

  private static boolean isDropped(OpenEdge.End end, Answer answer) {
    return end instanceof OpenEdge.Awaited && answer.count() == 0;
  }

  /** The first variant that what was found does not rule out. */
  private static MadeEdge.Variant likeliest(OpenEdge edge, Answer source, Answer target) {
    for (MadeEdge.Variant variant : edge.variants()) {
      if (fits(variant.type().source(), source) && fits(variant.type().target(), target)) {
        return variant;
      }
    }
    return edge.variants().get(0);
  }

  private static boolean fits(String type, Answer found) {
    return found.count() == 0 || found.vertices().get(0).type().equals(type);
  }

  private void countLookup(
      OpenEdge edge, Subject subject, Answer source, Answer target, long edges) {
    tally.counter(Metric.LOOKED_UP, subject).add(edges);
    boolean blameSource =
        source.count() == 0 || (source.explanation() != null && target.count() > 0);
    Answer miss = blameSource ? source : target;
    Answer.Explanation why = miss.explanation();
    if (why == null) {
      tally.counter(Metric.MATCHED, subject).add(edges);
      return;
    }
    // A stand-in that is made on purpose needs no excuse, unless it looks like a mistake.
    String reason =
        miss.count() == 0
            ? why.reason()
            : why.closeness().exceeds(Answer.Closeness.OTHER_KEY)
                ? createdThough(why.reason())
                : CREATED;
    OpenEdge.End end = blameSource ? edge.source() : edge.target();
    if (why.closeness() == Answer.Closeness.OTHER_KEY
        && miss.count() == 0
        && end instanceof OpenEdge.Sought sought) {
      Coincidences.countStray(sought.reference().keys().get(0), why.near(), tally);
    }
    boolean showNear = why.closeness() == Answer.Closeness.OTHER_SPELLING;
    Counter unmatched = tally.counter(Metric.UNMATCHED, subject, reason);
    unmatched.add(edges - 1);
    unmatched.add(
        edge.at().rank(),
        edge.at().place(),
        () -> end + (showNear ? ", but there is " + why.near() : ""));
  }

  private void skip(OpenEdge edge, Subject subject, Skip why) {
    why.count(tally, subject, edge.at().rank(), edge.at().place(), () -> describe(edge));
  }

  private void stop(OpenEdge edge, String message) {
    tally
        .counter(Metric.BLOCKER, Subject.LOAD, message)
        .add(edge.at().rank(), edge.at().place(), () -> describe(edge));
  }

  private static String describe(OpenEdge edge) {
    return edge.source() + " -> " + edge.target();
  }

  static String createdThough(String reason) {
    return CREATED + ", though " + reason;
  }
}
