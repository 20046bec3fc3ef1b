package dev.graphloom.store.arcadedb;

import dev.graphloom.spi.Claims;
import dev.graphloom.spi.StoreException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Claims as leases in the schema. */
final class LeasedClaims implements Claims {
  static final String PURPOSE = "claim";

  private final Database database;
  private final boolean mayLackRights;
  private boolean lacksRights;

  /**
   * An account that {@code mayLackRights} to the schema still gives way to the claims of others.
   */
  LeasedClaims(Database database, boolean mayLackRights) {
    this.database = database;
    this.mayLackRights = mayLackRights;
  }

  @Override
  public void announce(String id, String text, Duration life) {
    try {
      Lease.put(database, Lease.typeOf(PURPOSE, id), id, text, lingers(life));
    } catch (StoreException e) {
      lacksRights = mayLackRights && e.code().equals(Fault.FORBIDDEN);
      if (!lacksRights) {
        throw e.code().equals(Fault.FORBIDDEN)
            ? new StoreException(
                e.kind(),
                e.code(),
                e.getMessage() + ". Have the schema created, and load with --no-create-schema.",
                e)
            : e;
      }
    }
  }

  @Override
  public Map<String, String> standing() {
    return Catalog.read(database).leases(PURPOSE).stream()
        .filter(Lease::stands)
        .collect(Collectors.toMap(Lease::holder, Lease::terms));
  }

  @Override
  public void withdraw(String id) {
    if (!lacksRights) {
      Lease.drop(database, Lease.typeOf(PURPOSE, id));
      Catalog.read(database).leases(PURPOSE).stream()
          .filter(lease -> !lease.stands())
          .forEach(lease -> Lease.drop(database, lease.type()));
    }
  }

  @Override
  public Optional<String> blindSpot() {
    return lacksRights
        ? Optional.of("this account cannot tell them of itself; give it the right updateSchema")
        : Optional.empty();
  }

  @Override
  public Duration lingers(Duration life) {
    return life.compareTo(Lease.LIFE) < 0 ? life : Lease.LIFE;
  }
}
