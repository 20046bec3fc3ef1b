package dev.graphloom.store.neo4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.spi.StoreException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.driver.exceptions.DatabaseException;

class FaultTest {
  /** A refusal would split off every element, and leave nothing to resume. */
  @ParameterizedTest
  @CsvSource({
    // The first three are what Neo4j 5.26 answers on a full disk.
    "Transaction.TransactionLogError, Could not append transaction to log, FATAL",
    "Transaction.TransactionCommitFailed, Could not apply the transaction to the store, FATAL",
    "Database.Unknown, Unable to complete transaction, FATAL",
    "Statement.ExecutionFailed, No space left on device, FATAL",
    "Statement.ExecutionFailed, Property value is too large to index, REFUSAL"
  })
  void theServersOwnTroubleIsNoFaultOfAnElement(
      String code, String message, StoreException.Kind kind) {
    assertThat(Fault.of(new DatabaseException("Neo.DatabaseError." + code, message)))
        .isEqualTo(kind);
  }
}
