package dev.graphloom.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a folder in a bucket for one process, which rewrites a note there every few seconds. Every
 * write of the note is conditional on the version before it. Another process takes over once it has
 * watched the note stand still for a whole term, so no two clocks are compared.
 */
public final class Lease implements AutoCloseable {
  public static final Duration TERM = Duration.ofSeconds(12);

  private static final Set<Lease> HELD = ConcurrentHashMap.newKeySet();

  private final ObjectStore store;
  private final String location;
  private final String folder;
  private final String signature;
  private final Duration term;
  private final Thread keeper = new Thread(this::keep, "renew the lease");
  private final CountDownLatch closed = new CountDownLatch(1);
  private String version = "";
  private long renewals;
  private volatile Moment renewed = Moment.now();
  private volatile boolean lost;

  /** By both clocks: one stands while the machine sleeps, and the other can be set back. */
  private record Moment(long nanos, long millis) {
    static Moment now() {
      return new Moment(System.nanoTime(), System.currentTimeMillis());
    }

    boolean isWithin(Duration time) {
      return System.nanoTime() - nanos < time.toNanos()
          && System.currentTimeMillis() - millis < time.toMillis();
    }
  }

  private Lease(ObjectStore store, RemotePath note, String holder, Duration term) {
    this.store = store;
    this.location = note.toString();
    this.folder = note.getParent() + "/";
    this.signature = holder + "\n" + UUID.randomUUID() + "\n";
    this.term = term;
  }

  /** Takes the folder of this note; empty if another process has it. */
  public static Optional<Lease> take(RemotePath note, String holder, Duration term) {
    return take(note.store(), note, holder, term);
  }

  static Optional<Lease> take(ObjectStore store, RemotePath note, String holder, Duration term) {
    Lease lease = new Lease(store, note, holder, term);
    Optional<String> seen = lease.currentVersion();
    long start = System.nanoTime();
    while (seen.isPresent() && System.nanoTime() - start < term.toNanos()) {
      Pause.of(term.dividedBy(24));
      Optional<String> now = lease.currentVersion();
      if (now.isPresent() && !now.equals(seen)) {
        return Optional.empty();
      }
      seen = now;
    }
    if (!lease.write(seen.orElse(null)) && !lease.renew()) {
      return Optional.empty();
    }
    // Some servers let two that ask at the same moment both pass the condition. The later note
    // stands.
    Pause.of(term.dividedBy(12));
    if (!lease.renew()) {
      return Optional.empty();
    }
    lease.requireConditions();
    HELD.add(lease);
    lease.keeper.setDaemon(true);
    lease.keeper.start();
    return Optional.of(lease);
  }

  /**
   * The note is there, and has no such version, so a server that heeds conditions takes neither.
   */
  private void requireConditions() {
    if (write(null) || write("0".repeat(32))) {
      close();
      throw new LoadException(
          "the server of %s ignores conditional writes, so two loads could use that folder at once; choose a folder on a disk, or upgrade the server"
              .formatted(folder));
    }
  }

  /** Fails if the location is in a folder that this process took, and has no more. */
  static void requireHeld(String location) {
    for (Lease lease : HELD) {
      if (location.startsWith(lease.folder)
          && (lease.lost || (!lease.renewed.isWithin(lease.term.dividedBy(2)) && !lease.renew()))) {
        throw new LoadException(
            "another process has taken over %s, since this one was held up for %d seconds or its lock was removed"
                .formatted(lease.folder, lease.term.toSeconds()));
      }
    }
  }

  private void keep() {
    try {
      while (!closed.await(term.dividedBy(4).toNanos(), TimeUnit.NANOSECONDS)) {
        try {
          renew();
        } catch (LoadException ignored) {
          // Whoever writes next tries again, and tells.
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A write whose answer was lost seems to have failed when it is sent again, so look twice. */
  private synchronized boolean renew() {
    for (int attempt = 1; attempt <= 2 && !lost; attempt++) {
      if (ownVersion().filter(this::write).isPresent()) {
        return true;
      }
    }
    lost = true;
    return false;
  }

  private synchronized boolean write(@Nullable String expected) {
    Moment began = Moment.now();
    renewals++;
    Optional<String> written =
        store.swap(location, expected, (signature + renewals).getBytes(UTF_8));
    if (written.isPresent()) {
      version = written.get();
      renewed = began;
    }
    return written.isPresent();
  }

  private Optional<String> currentVersion() {
    return store.stat(location).map(StoredObject::version);
  }

  private synchronized Optional<String> ownVersion() {
    return store
        .stat(location)
        .filter(note -> note.version().equals(version) || isSigned(note))
        .map(StoredObject::version);
  }

  private boolean isSigned(StoredObject note) {
    if (note.size() < signature.length()) {
      return false;
    }
    try (InputStream content =
        store.read(note, 0, note.size()).orElse(InputStream.nullInputStream())) {
      return new String(content.readAllBytes(), UTF_8).startsWith(signature);
    } catch (IOException e) {
      throw new ObjectStore.Unavailable("cannot read " + location + ": " + e.getMessage());
    }
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    try {
      // Renewed first, or a process that is just taking over might lose its note.
      if (renew()) {
        store.delete(location);
      }
    } catch (LoadException ignored) {
      // It runs out by itself.
    } finally {
      lost = true;
      HELD.remove(this);
    }
  }
}
