package dev.graphloom.internal.orchestration;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;

/**
 * Stops a load in which a call fails so often that the manifest is more likely wrong than the data.
 */
final class FailingCalls {
  private FailingCalls() {}

  static void check(Resource resource, Tally prepared, Tally objections) {
    Subject subject = Subject.resource(resource.name());
    for (Step.Call call : resource.steps(Step.Call.class).toList()) {
      long failed = count(Metric.CALLED_IN_VAIN, subject, call.place(), prepared).count();
      long called = count(Metric.CALLED, subject, call.place(), prepared).count();
      if ((failed >= Sanity.ENOUGH && 2 * failed > called) || Gate.areMany(failed, called)) {
        objections.tell(
            Metric.BLOCKER,
            "the call of %s on line %s of the manifest fails on %s of its %s; mend it, or give `%s` the key `tolerate_transform_errors`: true for nulls, or false for rejects"
                .formatted(
                    call.function(),
                    call.span().line(),
                    Printable.count(failed),
                    Printable.count(called, "value"),
                    resource.name()),
            count(Metric.FAILED_CALL, subject, String.valueOf(call.function()), prepared));
      }
    }
  }

  private static Counter count(Metric metric, Subject subject, String detail, Tally prepared) {
    return prepared.details(metric, subject).getOrDefault(detail, new Counter());
  }
}
