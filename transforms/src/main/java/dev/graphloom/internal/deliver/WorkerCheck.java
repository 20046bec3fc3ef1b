package dev.graphloom.internal.deliver;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Stage;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** Proves that a cluster's workers can do what the client just did. */
public interface WorkerCheck extends Serializable {
  /** Throws if the target cannot be reached from here. */
  void run();

  /**
   * Runs the check on the workers, unless they share this process. It is the first job to carry
   * what it checks, so secrets that must not travel are stopped here.
   */
  static void onWorkers(Jobs jobs, WorkerCheck check) {
    if (jobs.runner().isRemote()) {
      JobSecrets.check(check, jobs.runner());
      List<Integer> tasks = IntStream.range(0, jobs.runner().parallelism()).boxed().toList();
      jobs.run(
          "check-target",
          1,
          flow ->
              flow.apply(
                  "Reach the target",
                  flow.spread("Workers", tasks, Integer.class),
                  new Run(check)));
    }
  }

  /** The stage that runs a check. */
  record Run(WorkerCheck check) implements Stage<Integer> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<Integer> start(Outbox out) {
      return task -> {
        try {
          check.run();
        } catch (LoadException e) {
          throw new LoadException("on a worker of the cluster, " + e.getMessage(), e);
        }
      };
    }
  }
}
