package dev.graphloom.app.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Help.Ansi;

/** What the terminal can show. */
public final class Terminal {
  private Terminal() {}

  /** Whether standard output is a terminal and {@code NO_COLOR} is unset. */
  public static boolean colour() {
    return Ansi.AUTO.enabled();
  }

  /** Shows progress until closed: a bar on a terminal, otherwise a plain line now and then. */
  public static ProgressDisplay progress(PrintWriter err) {
    // Java cannot tell whether standard error is a terminal, so the launcher says.
    return new ProgressDisplay(err, Boolean.getBoolean("graphloom.bar"), System::nanoTime);
  }
}
