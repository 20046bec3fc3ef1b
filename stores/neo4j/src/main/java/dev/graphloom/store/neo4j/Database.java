package dev.graphloom.store.neo4j;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.spi.StoreException;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;

/** One database of a server, which may still have to be created. */
final class Database {
  private static final Pattern NAME =
      Pattern.compile("(?i)(?!system)[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]");

  private final Bolt bolt;
  private @Nullable String id;
  private boolean absent;

  Database(Bolt bolt) {
    this.bolt = bolt;
  }

  /** Fails at once if the server cannot be used, or lacks the database and cannot create it. */
  void check() {
    bolt.check();
    try {
      id();
    } catch (StoreException e) {
      String name = bolt.server().database();
      if (!e.code().equals(Fault.NO_DATABASE) || name == null) {
        throw e;
      }
      Record product = administer("CALL dbms.components()").get(0);
      Optional<String> obstacle =
          obstacle(
              name, product.get("edition").asString(), product.get("versions").get(0).asString());
      if (obstacle.isPresent()) {
        throw new LoadException(
            bolt.server().uri()
                + " has no database named "
                + name
                + ", and "
                + obstacle.get()
                + "; choose one with --database",
            e);
      }
      absent = true;
    }
  }

  /** Why a server of this edition and version cannot create a database of this name. */
  static Optional<String> obstacle(String name, String edition, String version) {
    if (version.toLowerCase(Locale.ROOT).contains("aura")) {
      return Optional.of("Aura cannot create one");
    } else if (!edition.equals("enterprise")) {
      return Optional.of("only Enterprise Edition can create one");
    }
    // A digit may come first from 2025.01.
    boolean legal =
        NAME.matcher(name).matches()
            && (Character.isLetter(name.charAt(0)) || !version.matches("[45]\\..*"));
    return legal
        ? Optional.empty()
        : Optional.of(
            "a new one needs a name of 3 to 63 ASCII letters, digits, dots and dashes that starts with a letter, but not with `system`, and ends with a letter or digit");
  }

  Optional<String> id() {
    if (id == null && !absent) {
      id =
          bolt.run(
              "CALL db.info()", AccessMode.WRITE, result -> result.single().get("id").asString());
    }
    return Optional.ofNullable(id);
  }

  void createIfAbsent() {
    if (absent) {
      administer(
          "CREATE DATABASE "
              + Syntax.quote(requireNonNull(bolt.server().database()))
              + " IF NOT EXISTS WAIT");
      absent = false;
    }
  }

  void forget() {
    id = null;
  }

  boolean isEnterprise() {
    return administer("CALL dbms.components()").stream()
        .anyMatch(row -> row.get("edition").asString().equals("enterprise"));
  }

  /** Whether the account lacks the privilege to see what others run here. */
  boolean hidesTransactions() {
    if (bolt.server().credentials() == null || !isEnterprise()) {
      return false;
    }
    List<Record> commands;
    try {
      commands = administer("SHOW USER PRIVILEGES AS COMMANDS");
    } catch (StoreException e) {
      // The tiers of Aura that have no roles to tell accounts apart.
      if (e.code().startsWith("Unsupported")) {
        return false;
      }
      throw e;
    }
    return !new Privileges(commands.stream().map(row -> row.get(0).asString()).toList())
        .showAllTransactions(
            bolt.list("CALL db.info()").get(0).get("name").asString(),
            () ->
                administer("SHOW HOME DATABASE YIELD name").stream()
                    .map(row -> row.get(0).asString())
                    .findFirst()
                    .orElse(""));
  }

  private List<Record> administer(String statement) {
    try (Bolt system = bolt.server().withDatabase("system").connect()) {
      return system.run(statement, AccessMode.WRITE, Result::list);
    }
  }
}
