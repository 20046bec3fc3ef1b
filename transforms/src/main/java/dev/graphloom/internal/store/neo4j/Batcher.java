package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.internal.store.WriteOptions;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * Cuts elements into transactions, bounded by rows and bytes and paced to the rate limit. A batch
 * that fails is halved until it fits, or until the element that the store refuses stands alone.
 */
final class Batcher {
  private static final long MOST_BYTES = 4 << 20;

  private final Connection connection;
  private final Duration timeout;
  private final double rowsPerSecond;
  private final BiConsumer<Element, Neo4jException> refused;
  private int mostRows;

  /**
   * @param lanes how many batchers share the rate limit
   */
  Batcher(
      Connection connection,
      WriteOptions options,
      int lanes,
      BiConsumer<Element, Neo4jException> refused) {
    this.connection = connection;
    this.timeout = options.transactionTimeout();
    this.rowsPerSecond =
        options.rowsPerSecond() == 0
            ? Double.POSITIVE_INFINITY
            : (double) options.rowsPerSecond() / lanes;
    this.mostRows = (int) Math.max(1, Math.min(options.batchRows(), rowsPerSecond));
    this.refused = refused;
  }

  /** Hands each batch to {@code sender}, which commits it through {@link #commit}. */
  <E extends Element> void send(List<E> elements, Consumer<List<E>> sender) {
    int start = 0;
    while (start < elements.size()) {
      int end = start;
      for (long bytes = 0;
          end < elements.size() && end - start < mostRows && bytes < MOST_BYTES;
          end++) {
        bytes += weight(elements.get(end));
      }
      end = betweenSources(elements, start, end);
      sendOrSplit(elements.subList(start, end), sender);
      start = end;
    }
  }

  /** Moves a batch's end back, by half at most, so that it does not part one source's edges. */
  private static int betweenSources(List<? extends Element> elements, int start, int end) {
    if (end < elements.size() && elements.get(end) instanceof Edge next) {
      for (int cut = end; cut > (start + end) / 2; cut--) {
        if (elements.get(cut - 1) instanceof Edge last && !last.source().equals(next.source())) {
          return cut;
        }
      }
    }
    return end;
  }

  <T> T commit(Function<Transaction, T> work) {
    return connection.transact(timeout, work);
  }

  private <E extends Element> void sendOrSplit(List<E> batch, Consumer<List<E>> sender) {
    long started = System.nanoTime();
    try {
      sender.accept(batch);
      Connection.sleep(
          Duration.ofNanos(
              (long) (batch.size() * 1e9 / rowsPerSecond) - (System.nanoTime() - started)));
    } catch (Neo4jException e) {
      Fault fault = Fault.of(e);
      if (fault == Fault.REFUSAL && batch.size() == 1) {
        refused.accept(batch.get(0), e);
        return;
      }
      if (fault == Fault.FATAL || fault == Fault.OUTAGE || batch.size() == 1) {
        throw connection.explain(e);
      }
      int half = (batch.size() + 1) / 2;
      if (fault == Fault.TOO_LARGE) {
        mostRows = Math.min(mostRows, half);
      }
      send(batch.subList(0, half), sender);
      send(batch.subList(half, batch.size()), sender);
    }
  }

  static long weight(Element element) {
    long weight = BoltValues.weight(element.properties());
    return element instanceof Edge edge
        ? weight + BoltValues.weight(edge.source().key()) + BoltValues.weight(edge.target().key())
        : weight;
  }
}
