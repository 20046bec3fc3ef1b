package dev.graphloom.store.neo4j;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An account's privileges, as {@code SHOW USER PRIVILEGES AS COMMANDS} lists them. */
record Privileges(List<String> commands) {
  private static final Pattern ON_TRANSACTIONS =
      Pattern.compile(
          "(GRANT|DENY) (?:IMMUTABLE )?(?:SHOW TRANSACTION|TRANSACTION MANAGEMENT) \\((.*)\\)"
              + " ON (?:HOME DATABASE|DATABASE `?(.*?)`?) TO .*");

  /** Whether it sees the transactions of every other account in the database. */
  boolean showAllTransactions(String database, Supplier<String> home) {
    List<Matcher> rules =
        commands.stream()
            .map(ON_TRANSACTIONS::matcher)
            .filter(Matcher::matches)
            .filter(
                rule -> {
                  String scope = rule.group(3) == null ? home.get() : rule.group(3);
                  return scope.equals("*") || scope.equalsIgnoreCase(database);
                })
            .toList();
    return rules.stream().allMatch(rule -> rule.group(1).equals("GRANT"))
        && rules.stream().anyMatch(rule -> rule.group(2).equals("*"));
  }
}
