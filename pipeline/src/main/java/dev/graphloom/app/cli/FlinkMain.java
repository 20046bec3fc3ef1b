package dev.graphloom.app.cli;

import dev.graphloom.app.runner.Runners;

/** The entry point of the job jar: {@code flink run graphloom-flink-job.jar load MANIFEST ...}. */
public final class FlinkMain {
  private FlinkMain() {}

  public static void main(String[] args) {
    Runners.adoptFlinkRun();
    Main.main(args);
  }
}
