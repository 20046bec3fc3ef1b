package dev.graphloom.app.embedded;

import dev.graphloom.spi.Access;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.Claims;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.store.neo4j.Neo4jConnection;
import java.util.Optional;

/** An embedded store over Bolt, with Neo4j's offline importer as its bulk path. */
final class EmbeddedConnection extends Neo4jConnection implements BulkFill {
  /** The least number of elements for the offline importer to replace a store that is there. */
  static final String THRESHOLD_PROPERTY = "graphloom.import.threshold";

  private static final long THRESHOLD = 200_000;

  private final RunningStore store;
  private boolean isJustImported;

  private EmbeddedConnection(RunningStore store, Access access) {
    super(store::server, access);
    this.store = store;
  }

  static EmbeddedConnection open(Access access) {
    return new EmbeddedConnection(RunningStore.acquire(access), access);
  }

  /** Taking the folder was the check, and the store goes on starting meanwhile. */
  @Override
  public void check() {}

  @Override
  public void establish(Layout layout) {
    store.keep();
    if (!isJustImported || !store.kernel().constrain(layout)) {
      super.establish(layout);
    }
    isJustImported = false;
  }

  @Override
  protected Optional<String> id() {
    return store.isNew() ? Optional.empty() : Optional.of(store.kernel().id());
  }

  @Override
  protected long counter(Table table) {
    return store.kernel().counter(table);
  }

  /** The folder's lock keeps every other load out. */
  @Override
  public Optional<Claims> claims() {
    return Optional.empty();
  }

  @Override
  public Optional<BulkFill> bulkFill() {
    return Optional.of(this);
  }

  @Override
  public boolean suits(Layout layout, Contents contents) {
    return layout.tables().stream().mapToLong(Table::rows).sum()
            >= Long.getLong(THRESHOLD_PROPERTY, store.isNew() ? 1 : THRESHOLD)
        && OfflineImport.fitsTheMachine(layout)
        && (store.isNew() || isBlank(layout));
  }

  @Override
  public void fill(Layout layout, Contents contents) {
    disconnect();
    store.replace(layout, contents);
    isJustImported = true;
  }

  @Override
  public void close() {
    try {
      super.close();
    } finally {
      store.release();
    }
  }
}
