package dev.graphloom.store.neo4j;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivilegesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true|GRANT ACCESS ON DATABASE *;GRANT TRANSACTION MANAGEMENT (*) ON DATABASE *",
        "true|GRANT IMMUTABLE SHOW TRANSACTION (*) ON DATABASE `shop`",
        "true|GRANT SHOW TRANSACTION (*) ON DATABASE *;DENY SHOW TRANSACTION (*) ON HOME DATABASE",
        "false|GRANT ALL DATABASE PRIVILEGES ON DATABASE *",
        "false|GRANT TERMINATE TRANSACTION (*) ON DATABASE *",
        "false|GRANT SHOW TRANSACTION (*) ON DATABASE `other`",
        "false|GRANT SHOW TRANSACTION (*) ON HOME DATABASE",
        "false|GRANT SHOW TRANSACTION (ada) ON DATABASE *",
        "false|GRANT SHOW TRANSACTION (*) ON DATABASE *;DENY SHOW TRANSACTION (ada) ON DATABASE `shop`"
      })
  void seeingEveryTransactionOfADatabase(boolean sees, String commands) {
    Privileges privileges =
        new Privileges(Stream.of(commands.split(";")).map(rule -> rule + " TO $role").toList());

    assertThat(privileges.showAllTransactions("shop", () -> "neo4j")).isEqualTo(sees);
  }
}
