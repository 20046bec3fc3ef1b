package dev.graphloom.app.cli;

import dev.graphloom.ledger.Ledger;

/** What scripts can rely on. */
final class ExitCode {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int BAD_USAGE = 2;
  static final int REJECTS = 3;

  private ExitCode() {}

  static int of(Ledger.Outcome outcome) {
    return switch (outcome) {
      case LOADED -> OK;
      case LOADED_WITH_REJECTS -> REJECTS;
      case STOPPED, FAILED -> FAILED;
    };
  }
}
