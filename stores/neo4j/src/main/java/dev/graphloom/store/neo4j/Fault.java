package dev.graphloom.store.neo4j;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.spi.StoreException;
import java.util.Set;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.RetryableException;

/** Tells from Neo4j's status codes what a failed transaction calls for. */
final class Fault {
  static final String NO_DATABASE = "DatabaseNotFound";

  private Fault() {}

  static StoreException.Kind of(Neo4jException failure) {
    return switch (name(failure)) {
      case "DeadlockDetected", "LockAcquisitionTimeout", "Outdated", "EntityNotFound" ->
          StoreException.Kind.CONTENTION;
      case "MemoryPoolOutOfMemoryError",
          "TransactionOutOfMemoryError",
          "OutOfMemoryError",
          "TransactionMemoryLimit",
          "TransactionTimedOut",
          "TransactionTimedOutClientConfiguration",
          "LockClientStopped" ->
          StoreException.Kind.TOO_LARGE;
      case "ConstraintValidationFailed",
          "ConstraintViolation",
          "TypeError",
          "ArgumentError",
          "SemanticError",
          "TokenNameError",
          "TokenLengthError",
          "TransactionHookFailed" ->
          StoreException.Kind.REFUSAL;
      // These also stand for the server's own trouble, such as a full disk.
      case "ExecutionFailed", "TransactionCommitFailed" ->
          String.valueOf(failure.getMessage()).contains("too large to index")
              ? StoreException.Kind.REFUSAL
              : StoreException.Kind.FATAL;
      // A server that is starting takes connections before it knows its databases.
      case "TransactionStartFailed", NO_DATABASE -> StoreException.Kind.OUTAGE;
      default ->
          failure instanceof RetryableException
              ? StoreException.Kind.OUTAGE
              : StoreException.Kind.FATAL;
    };
  }

  /** The server then tells which transaction failed, and only its own log tells why. */
  static boolean isFailedCommit(Neo4jException failure) {
    return Set.of("TransactionLogError", "TransactionCommitFailed").contains(name(failure));
  }

  /** The last part of the status code. */
  static String name(Neo4jException failure) {
    String code = String.valueOf(failure.code());
    return code.substring(code.lastIndexOf('.') + 1);
  }

  /** The server's own words, on one line. */
  static String reason(Throwable failure) {
    // A first line that ends in a colon leaves the cause to the next.
    String message = String.valueOf(failure.getMessage()).replaceFirst("^(.*:)\\R", "$1 ");
    return Printable.shorten(message.lines().findFirst().orElse(""), 400);
  }
}
