package dev.graphloom.internal.store.neo4j;

import dev.graphloom.internal.diagnostic.Printable;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.RetryableException;

/** What a failed transaction calls for. */
enum Fault {
  /** The server or database is away: wait, and send the same again. */
  OUTAGE,
  /** It met another transaction: send the same again, and then less. */
  CONTENTION,
  /** It needed too much memory or time: send less. */
  TOO_LARGE,
  /** Some element in it cannot be stored: find that one. */
  REFUSAL,
  FATAL;

  static Fault of(Neo4jException failure) {
    return switch (name(failure)) {
      case "DeadlockDetected", "LockAcquisitionTimeout", "Outdated", "EntityNotFound" -> CONTENTION;
      case "MemoryPoolOutOfMemoryError",
          "TransactionOutOfMemoryError",
          "OutOfMemoryError",
          "TransactionMemoryLimit",
          "TransactionTimedOut",
          "TransactionTimedOutClientConfiguration",
          "LockClientStopped" ->
          TOO_LARGE;
      case "ConstraintValidationFailed",
          "ConstraintViolation",
          "TypeError",
          "ArgumentError",
          "SemanticError",
          "ExecutionFailed",
          "TokenNameError",
          "TokenLengthError",
          "TransactionHookFailed",
          "TransactionCommitFailed" ->
          REFUSAL;
      case "TransactionStartFailed" -> OUTAGE;
      default -> failure instanceof RetryableException ? OUTAGE : FATAL;
    };
  }

  /** The last part of the status code. */
  static String name(Neo4jException failure) {
    String code = String.valueOf(failure.code());
    return code.substring(code.lastIndexOf('.') + 1);
  }

  /** The server's own words, on one line. */
  static String reason(Throwable failure) {
    return Printable.shorten(
        String.valueOf(failure.getMessage()).lines().findFirst().orElse(""), 400);
  }
}
