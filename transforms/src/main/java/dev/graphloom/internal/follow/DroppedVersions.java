package dev.graphloom.internal.follow;

import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;

/**
 * Stops an epoch in which a version might count that was dropped, and that no source gives again.
 *
 * @param accepted whether the user has chosen to go on from the kept records
 */
record DroppedVersions(Sources sources, boolean accepted) {
  private static final String GO_ON = "; to go on from the kept records, use --overwrite";

  /** Once the files are read, and before the versions are settled. */
  void check(Plan plan, boolean newManifest) {
    if (newManifest) {
      plan.resources().forEach(this::checkRule);
    }
    sources.setBack().forEach(this::checkPlace);
  }

  private void checkRule(Resource resource) {
    String rule = Dropped.rule(resource.versions());
    for (KeptSource source : sources.inOrder(resource.name())) {
      boolean isLog = source.kind() == KeptSource.Kind.LOG;
      if (!isLog && !source.isArchived()) {
        // It was just read whole.
        sources.put(source.with(source.dropped().by("")));
      } else if (source.dropped().isAny() && !source.dropped().rule().equals(rule)) {
        refuse(
            "`%s` has another `record_key`, `latest_by` or `envelope`, so versions may count that were replaced in %s, and those are not kept. %s"
                .formatted(
                    resource.name(),
                    source.name(),
                    isLog
                        ? "To read them again, follow with a new --state and --sync"
                        : "Put that file back, or if the present files are the whole truth, follow with --sync"));
        sources.put(source.with(source.dropped().by(rule)));
      }
    }
  }

  private void checkPlace(KeptSource was) {
    KeptSource is = sources.get(was.number());
    if (!is.dropped().forArchived()) {
      return;
    }
    for (KeptSource other : sources.of(is.resource())) {
      if (other.isArchived()
          && other.dropped().isAny()
          && (!is.counts()
              || (Sources.ORDER.compare(other, was) < 0 && Sources.ORDER.compare(other, is) > 0))) {
        refuse(
            "%s %s, so versions may count that it replaced in %s, and those are not kept. Undo that, or put %3$s back"
                .formatted(
                    was.name(),
                    is.counts() ? "is now " + is.name() : "is no longer read",
                    other.name()));
      }
    }
  }

  private void refuse(String why) {
    if (!accepted) {
      throw new Stop(why + GO_ON);
    }
  }
}
