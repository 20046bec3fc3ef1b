package dev.graphloom.internal.orchestration;

import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostic;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Expectation;
import dev.graphloom.internal.prepare.Versions;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.RunFolder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a prepared load may be written. Each objection says how to go on. */
public record Gate(ManifestSource.Compiled manifest, Settings settings, RunFolder folder) {
  private static final int FEW_REJECTS = 100;
  private static final int REJECTED_SHARE = 10;

  /**
   * Adds a {@link Metric#BLOCKER} for each objection to what was prepared. {@code canSearch} says
   * whether references could look in the target.
   */
  Tally check(Tally prepared, boolean canSearch) {
    Tally objections =
        new Sanity(manifest.plan(), canSearch, settings.maxRows() != null).check(prepared);
    checkRejects(prepared, objections);
    if (settings.write().sync() && settings.maxRows() != null) {
      objections.tell(
          Metric.BLOCKER,
          "--sync with --max-rows would remove what the unread records make; leave out one of the two");
    }
    return objections.addAll(checkApplied(manifest)).addAll(checkExpectations(manifest, prepared));
  }

  /** Objects to what the manifest asks for and would not get. */
  public static Tally checkApplied(ManifestSource.Compiled manifest) {
    Tally objections = new Tally();
    for (Diagnostic warning : manifest.compilation().warnings()) {
      if (warning.code() == Code.NOT_APPLIED) {
        objections.tell(
            Metric.BLOCKER,
            "%s: %s; %s, or if that is meant, remove it"
                .formatted(manifest.at(warning.span()), warning.message(), warning.help()));
      }
    }
    return objections;
  }

  /** The objections of the manifest's own {@code expect}. */
  public static Tally checkExpectations(ManifestSource.Compiled manifest, Tally prepared) {
    Tally objections = new Tally();
    List<Expectation> expectations = manifest.plan().expectations();
    for (int i = 0; i < expectations.size(); i++) {
      Counter samples = new Counter();
      String breach = breach(expectations.get(i), i, prepared, samples);
      if (breach != null) {
        objections.tell(
            Metric.BLOCKER,
            breach
                + "; check the input, or change the expectation at "
                + manifest.at(expectations.get(i).span()),
            samples);
      }
    }
    return objections;
  }

  private void checkRejects(Tally prepared, Tally objections) {
    long rejected = prepared.total(Metric.REJECTED);
    Long budget = settings.maxRejects();
    Counter samples = prepared.sum(Metric.REJECTED, key -> true);
    String counted =
        Printable.count(rejected, "record") + (rejected == 1 ? " was" : " were") + " rejected";
    String mend =
        "mend "
            + folder.root().resolve(RejectsFile.NAME)
            + " and load with --retry-rejects "
            + folder.root();
    if (rejected > 0 && settings.write().sync()) {
      objections.tell(
          Metric.BLOCKER,
          counted
              + ", and --sync would remove what such records made before; "
              + mend
              + " --sync, or load without --sync",
          samples);
    } else if (budget != null && rejected > budget) {
      objections.tell(
          Metric.BLOCKER,
          counted
              + ", more than --max-rejects "
              + budget
              + " allows; "
              + mend
              + ", or allow it with --max-rejects "
              + rejected,
          samples);
    } else if (budget == null) {
      checkShare(prepared, mend, objections);
    }
  }

  /**
   * Without a budget, stops at so many rejects that the manifest or the export is more likely wrong
   * than the records.
   */
  public static void checkShare(Tally read, String mend, Tally objections) {
    Counter truncations =
        read.sum(Metric.REJECTED, key -> key.detail().equals(Versions.TRUNCATION));
    if (truncations.count() > 0) {
      objections.tell(
          Metric.BLOCKER,
          "a change event says that its table was truncated, which events cannot carry out; follow the table with `changes: log`, or keep its earlier rows with --max-rejects "
              + read.total(Metric.REJECTED),
          truncations);
    }
    for (Subject resource : read.subjects(Metric.REJECTED)) {
      Counter rejects = read.sum(Metric.REJECTED, key -> key.subject().equals(resource));
      long records = read.total(Metric.READ, resource);
      if (areMany(rejects.count(), records)) {
        objections.tell(
            Metric.BLOCKER,
            Printable.count(rejects.count())
                + " of the "
                + Printable.count(records, "record")
                + " of `"
                + resource
                + "` were rejected, more than a tenth; "
                + mend
                + ", or allow it with --max-rejects "
                + read.total(Metric.REJECTED),
            rejects);
      }
    }
  }

  static boolean areMany(long failures, long all) {
    return failures > FEW_REJECTS && failures * REJECTED_SHARE > all;
  }

  /** Null if the expectation holds. */
  private static @Nullable String breach(
      Expectation expectation, int index, Tally prepared, Counter samples) {
    if (expectation instanceof Expectation.Total total) {
      long count = prepared.total(Metric.PREPARED, subject -> selects(total.of(), subject));
      if (count < total.bounds().min()) {
        samples.addAll(prepared.sum(Metric.SKIPPED, key -> selects(total.of(), key.subject())));
      }
      return total.bounds().admit(count)
          ? null
          : "expected "
              + total.bounds().describe()
              + " "
              + total.of().describe()
              + ", and there are "
              + Printable.count(count);
    }
    if (expectation instanceof Expectation.MatchRate rate) {
      long lookedUp = prepared.total(Metric.LOOKED_UP, subject -> selects(rate.of(), subject));
      long matched = prepared.total(Metric.MATCHED, subject -> selects(rate.of(), subject));
      samples.addAll(prepared.sum(Metric.UNMATCHED, key -> selects(rate.of(), key.subject())));
      return Accounts.rate(matched, lookedUp) >= rate.minimum()
          ? null
          : "expected a match rate of at least "
              + rate.minimum()
              + " for "
              + rate.of().describe()
              + ", and "
              + Printable.count(matched)
              + " of "
              + Printable.count(lookedUp, "reference")
              + " matched";
    }
    if (expectation instanceof Expectation.NoConflicts none) {
      samples.addAll(
          prepared.sum(
              Metric.CONFLICT,
              key -> selects(none.of(), key.subject()) && key.detail().equals(none.property())));
      return samples.count() == 0
          ? null
          : "expected no conflicts on `"
              + none.property()
              + "` of "
              + none.of().describe()
              + ", and it has several values in "
              + Printable.count(samples.count(), "element");
    }
    Expectation.Degree degree = (Expectation.Degree) expectation;
    samples.addAll(
        prepared.sum(Metric.OFFENDER, key -> key.detail().equals(Integer.toString(index))));
    String direction =
        switch (degree.direction()) {
          case IN -> "incoming ";
          case OUT -> "outgoing ";
          case ANY -> "";
        };
    return samples.count() == 0
        ? null
        : "expected each "
            + degree.vertex()
            + " to have "
            + degree.bounds().describe()
            + " "
            + direction
            + degree.edges().describe()
            + ", and "
            + Printable.count(samples.count(), "vertex")
            + (samples.count() == 1 ? " does not" : " do not");
  }

  private static boolean selects(Expectation.Selector selector, Subject subject) {
    return subject.kind() == Subject.Kind.EDGE
        ? selector.selectsEdge(subject.name(), subject.relation(), subject.target())
        : subject.kind() == Subject.Kind.VERTEX && subject.name().equals(selector.vertex());
  }
}
