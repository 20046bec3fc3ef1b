package dev.graphloom.internal.deliver;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.spi.Claims;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Keeps apart two loads of the same types if either removes. Each puts up its claim and only then
 * reads the others, so of two that start together at least one sees the other.
 */
public final class Claim implements AutoCloseable {
  private static final Duration LIFE = Duration.ofSeconds(30);
  private static final Duration RENEWAL = Duration.ofSeconds(5);
  private static final int PAUSE_MILLIS = 300;

  private final Claims board;
  private final String id;
  private final String holder;
  private final boolean exclusive;
  private final Consumer<String> onLoss;
  private final ScheduledExecutorService renewals =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "claim");
            thread.setDaemon(true);
            return thread;
          });
  private final Future<?> renewal;
  private Set<List<String>> types = Set.of();
  private boolean filling;
  private boolean closed;

  /**
   * Another load of the same types. Unless one of the two removes, it is waited for while either
   * fills an empty store.
   */
  private record Rival(String text, boolean removes) {}

  /**
   * Claims nothing yet.
   *
   * @param id the same when the load is resumed
   * @param holder says who this is, to a load that it turns away
   * @param onLoss told why, if another load got in while the store was away
   */
  public Claim(Claims board, String id, String holder, boolean exclusive, Consumer<String> onLoss) {
    this.board = board;
    this.id = id;
    this.holder = holder;
    this.exclusive = exclusive;
    this.onLoss = onLoss;
    this.renewal =
        renewals.scheduleWithFixedDelay(
            this::renew, RENEWAL.toMillis(), RENEWAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Describes this process to other loads. */
  public static String holder(String what) {
    String host = Objects.requireNonNullElse(System.getenv("HOSTNAME"), "");
    return what
        + " (process "
        + ProcessHandle.current().pid()
        + (host.isEmpty() ? "" : " on " + host)
        + ", since "
        + Instant.now().truncatedTo(ChronoUnit.SECONDS)
        + ")";
  }

  /**
   * Claims these types, in place of any earlier ones, or fails and names the load that has them.
   */
  public synchronized void cover(Coverage coverage) {
    Set<List<String>> wanted = typesOf(coverage);
    if (wanted.equals(types)) {
      return;
    }
    types = wanted;
    Instant giveUp = Instant.now().plus(board.lingers(LIFE));
    for (Optional<Rival> rival = Retries.call(this::announce);
        rival.isPresent();
        rival = Retries.call(this::announce)) {
      Retries.run(() -> board.withdraw(id));
      if (rival.get().removes() && Instant.now().isAfter(giveUp)) {
        types = Set.of();
        throw new LoadException(rival.get().text() + "; wait for it to end, or stop it");
      }
      Pause.of(Duration.ofMillis(PAUSE_MILLIS + ThreadLocalRandom.current().nextInt(PAUSE_MILLIS)));
    }
    Optional<String> blindSpot = exclusive ? Retries.call(board::blindSpot) : Optional.empty();
    if (blindSpot.isPresent()) {
      throw new LoadException(
          "a load that removes must keep other loads off its types, and " + blindSpot.get());
    }
  }

  /** False, and nothing changes, if another load has claimed any of the types. */
  synchronized boolean beginFilling() {
    filling = !types.isEmpty();
    if (filling && Retries.call(this::announce).isPresent()) {
      endFilling();
      return false;
    }
    return true;
  }

  synchronized void endFilling() {
    if (filling) {
      filling = false;
      Retries.call(this::announce);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    renewal.cancel(false);
    renewals.shutdown();
    try {
      if (!types.isEmpty()) {
        board.withdraw(id);
      }
    } catch (StoreException e) {
      // The store is away, and the claim will lapse.
    }
  }

  private synchronized void renew() {
    try {
      if (!closed && !types.isEmpty() && announce().isPresent()) {
        // A newcomer's claim stands only for the moment that it takes to see this one.
        Pause.of(Duration.ofMillis(PAUSE_MILLIS / 2));
        Optional<Rival> rival = rival();
        for (int look = 0; look < 10 && rival.isPresent(); look++) {
          Pause.of(Duration.ofMillis(PAUSE_MILLIS / 2));
          rival = rival();
        }
        rival
            .filter(Rival::removes)
            .ifPresent(
                other ->
                    onLoss.accept(
                        "while the store was away, "
                            + other.text()
                            + "; wait for it to end, and start again"));
      }
    } catch (LoadException e) {
      // The store is away. The next renewal finds out whether anyone got in.
    }
  }

  private Optional<Rival> announce() {
    Value claimed =
        new Value.Items(
            types.stream()
                .<Value>map(type -> new Value.Items(type.stream().map(Value::of).toList()))
                .toList());
    board.announce(
        id,
        Json.toText(
            Struct.builder()
                .put("holder", Value.of(holder))
                .put("exclusive", Value.of(exclusive))
                .put("filling", Value.of(filling))
                .put("types", claimed)
                .build()),
        LIFE);
    return rival();
  }

  private Optional<Rival> rival() {
    return board.standing().entrySet().stream()
        .filter(other -> !other.getKey().equals(id))
        .flatMap(other -> conflict(other.getValue()).stream())
        .findFirst();
  }

  private Optional<Rival> conflict(String text) {
    Struct other;
    try {
      other = (Struct) Json.parse(text, 4);
    } catch (JsonProcessingException e) {
      throw new LoadException(
          "the store holds a claim that no load made: " + Printable.shorten(text, 80), e);
    }
    boolean removes = exclusive || other.get("exclusive").equals(Value.of(true));
    if (!removes && !filling && !other.get("filling").equals(Value.of(true))) {
      return Optional.empty();
    }
    return ((Value.Items) other.get("types"))
        .values().stream()
            .map(type -> ((Value.Items) type).values().stream().map(Value::asText).toList())
            .filter(theirs -> types.stream().anyMatch(ours -> overlap(ours, theirs)))
            .findFirst()
            .map(
                type ->
                    new Rival(
                        other.get("holder").asText()
                            + " is writing "
                            + type.get(type.size() - 1)
                            + " too, and one of the two removes",
                        removes));
  }

  /**
   * A vertex type is its label; an edge type is its ends' labels and then its own, unless data
   * names that.
   */
  private static Set<List<String>> typesOf(Coverage coverage) {
    Set<List<String>> types = new LinkedHashSet<>();
    for (Table table : coverage.tables().values()) {
      if (table instanceof EdgeTable edges) {
        String source = edges.source().label();
        String target = edges.target().label();
        types.add(
            Coverage.isOpen(coverage.plan(), Coverage.declaration(coverage.plan(), edges))
                ? List.of(source, target)
                : List.of(source, target, edges.label()));
      } else {
        types.add(List.of(table.label()));
      }
    }
    return types;
  }

  private static boolean overlap(List<String> a, List<String> b) {
    return a.equals(b) || (a.size() + b.size() == 5 && a.subList(0, 2).equals(b.subList(0, 2)));
  }
}
