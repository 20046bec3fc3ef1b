package dev.graphloom.store.neo4j;

import dev.graphloom.graph.LoadException;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.neo4j.driver.Transaction;

/**
 * Fills a server that holds none of a load's types: it creates without looking, finds ends by their
 * ids, and leaves the constraints to be built afterwards.
 */
record BoltFill(Bolt bolt, Duration timeout, BooleanSupplier exists) implements BulkFill {
  /**
   * The least number of elements. Below it, what is saved is less than building the constraints
   * apart costs.
   */
  static final String THRESHOLD_PROPERTY = "graphloom.bulk.threshold";

  private static final long THRESHOLD = 50_000;

  /** The statement has a part for each vertex type. */
  private static final int MOST_TABLES = 100;

  private static final int CONTENDED_ATTEMPTS = 8;

  @Override
  public boolean suits(Layout layout, Contents contents) {
    return layout.tables().stream().mapToLong(Table::rows).sum()
            >= Long.getLong(THRESHOLD_PROPERTY, THRESHOLD)
        && layout.vertices().size() <= MOST_TABLES
        && NumberedGraph.fitsTheHeap(contents)
        && exists.getAsBoolean();
  }

  @Override
  public void fill(Layout layout, Contents contents) {
    FillBatch transactions = new FillBatch(layout);
    ExecutorService writers = Executors.newFixedThreadPool(contents.writers());
    WarmUp warmUp = new WarmUp(contents.writers(), System::nanoTime);
    AtomicBoolean failed = new AtomicBoolean();
    List<CompletableFuture<Void>> upTo = new ArrayList<>();
    try {
      CompletableFuture<Void> planned =
          CompletableFuture.runAsync(() -> plan(transactions), writers);
      NumberedGraph graph =
          NumberedGraph.read(layout, contents)
              .orElseThrow(() -> giveUp("the prepared vertices do not settle every end"));
      List<Neighbourhoods.Batch> batches =
          Neighbourhoods.of(graph, contents.batchRows(), contents.writers());
      planned.get();
      long[] ids = new long[graph.vertices.size()];
      for (Neighbourhoods.Batch batch : batches) {
        CompletableFuture<Void> needed =
            batch.needs() < 0 ? CompletableFuture.completedFuture(null) : upTo.get(batch.needs());
        Runnable write =
            () -> {
              if (failed.get()) {
                return;
              }
              Predicate<Transaction> work = transactions.prepare(graph, batch, ids);
              needed.join();
              long rows = (long) batch.vertices().length + batch.edges().length;
              warmUp.inTurn(
                  rows,
                  () -> {
                    if (!failed.get()) {
                      commit(work);
                      contents.advance(rows);
                    }
                  });
            };
        CompletableFuture<Void> written =
            CompletableFuture.runAsync(write, writers)
                .whenComplete((nothing, failure) -> failed.compareAndSet(false, failure != null));
        upTo.add(
            upTo.isEmpty() ? written : CompletableFuture.allOf(upTo.get(upTo.size() - 1), written));
      }
      upTo.get(upTo.size() - 1).get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new LoadException("cannot fill the store: " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LoadException("the load was interrupted", e);
    } finally {
      failed.set(true);
      writers.shutdown();
    }
  }

  /** A server before 5.26 cannot take an edge's type from its row. */
  private void plan(FillBatch transactions) {
    try {
      bolt.transact(
          timeout,
          transaction -> {
            transactions.plan(transaction);
            transaction.rollback();
            return true;
          });
    } catch (StoreException e) {
      throw e.code().equals("SyntaxError") ? giveUp("the server is too old") : e;
    }
  }

  /** Only a deadlock is known to have left nothing behind. */
  private void commit(Predicate<Transaction> batch) {
    for (int attempt = 1; ; attempt++) {
      try {
        bolt.transact(
            timeout,
            transaction -> {
              if (!batch.test(transaction)) {
                throw giveUp("another writer has changed a vertex");
              }
              return true;
            });
        return;
      } catch (StoreException e) {
        if (e.kind() != StoreException.Kind.CONTENTION || attempt == CONTENDED_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** The engine then writes what is missing by key. */
  private static StoreException giveUp(String why) {
    return new StoreException(StoreException.Kind.REFUSAL, "", why, null);
  }
}
