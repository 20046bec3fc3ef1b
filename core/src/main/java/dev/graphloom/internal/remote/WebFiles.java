package dev.graphloom.internal.remote;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Files at web addresses. One whose server gives ranges and tells versions is read in place. Any
 * other is fetched whole, once in each process, and known by its content.
 */
final class WebFiles implements ObjectStore {
  private static final String FETCHED = "fetched ";
  private static final int ATTEMPTS = 3;

  /** By address. */
  private final Map<String, Copy> copies = new ConcurrentHashMap<>();

  /**
   * A file that was fetched. Not in a channel, which one reader's interruption would close for all.
   */
  private record Copy(StoredObject object, String validator, RandomAccessFile file) {}

  @Override
  public Optional<StoredObject> stat(String address) {
    // Not HEAD, which a signed address does not allow.
    try (WebRequest.Answer answer = WebRequest.get(address, "0-0")) {
      Copy known = copies.get(address);
      if (answer.isMissing()) {
        return Optional.empty();
      } else if (answer.status() == 206 && answer.size() >= 0 && !answer.validator().isEmpty()) {
        return Optional.of(described(address, answer, answer.size(), answer.validator()));
      } else if (known != null
          && !known.validator().isEmpty()
          && known.validator().equals(answer.header("ETag"))) {
        return Optional.of(known.object());
      }
      return fetch(address, answer.status() == 200 ? answer : null).map(Copy::object);
    }
  }

  @Override
  public Optional<InputStream> read(StoredObject object, long start, long end) {
    String address = requireNonNull(object.handle());
    if (object.version().startsWith(FETCHED)) {
      return copyOf(address)
          .filter(copy -> copy.object().version().equals(object.version()))
          .map(copy -> from(copy.file(), start));
    }
    WebRequest.Answer answer = WebRequest.get(address, start + "-" + (end - 1));
    if (answer.status() > 206
        || (answer.size() >= 0 && answer.size() != object.size())
        || !answer.validator().equals(object.version())) {
      answer.close();
      return Optional.empty();
    }
    try {
      InputStream body = answer.connection().getInputStream();
      if (answer.status() == 200) {
        body.skipNBytes(start);
      } else if (!answer.header("Content-Range").startsWith("bytes " + start + "-")) {
        throw new IOException("the server sent another range than was asked for");
      }
      return Optional.of(body);
    } catch (IOException e) {
      answer.close();
      throw new Unavailable("cannot read " + object + ": " + e.getMessage());
    }
  }

  private synchronized Optional<Copy> copyOf(String address) {
    return Optional.ofNullable(copies.get(address)).or(() -> fetch(address, null));
  }

  /** Fetches it whole, at first from an answer that has begun, if there is one. */
  private Optional<Copy> fetch(String address, WebRequest.@Nullable Answer begun) {
    for (int attempt = 1; ; attempt++) {
      try (WebRequest.Answer answer =
          attempt == 1 && begun != null ? begun : WebRequest.get(address, null)) {
        return answer.isMissing()
            ? Optional.empty()
            : Optional.of(keep(address, save(address, answer)));
      } catch (IOException e) {
        if (attempt == ATTEMPTS) {
          throw new Unavailable(
              "cannot read " + WebAddress.withoutQuery(address) + ": " + e.getMessage());
        }
      }
    }
  }

  private Copy keep(String address, Copy copy) throws IOException {
    Copy before = copies.put(address, copy);
    if (before != null) {
      // Whoever reads it asks again, and gets the new one if that is the same.
      synchronized (before.file()) {
        before.file().close();
      }
    }
    return copy;
  }

  private static Copy save(String address, WebRequest.Answer answer) throws IOException {
    if (answer.status() != 200) {
      throw new IOException("the server answers " + answer.status());
    }
    java.io.File path = Files.createTempFile("graphloom", null).toFile();
    RandomAccessFile file = new RandomAccessFile(path, "rw");
    // Where an open file can be deleted, not even a killed process leaves it behind.
    if (!path.delete()) {
      path.deleteOnExit();
    }
    try (CheckedInputStream body =
        new CheckedInputStream(answer.connection().getInputStream(), new CRC32C())) {
      long size = body.transferTo(Channels.newOutputStream(file.getChannel()));
      if (size < answer.size()) {
        throw new EOFException("the transfer broke off at byte " + size);
      }
      String version = FETCHED + body.getChecksum().getValue() + " " + size;
      return new Copy(described(address, answer, size, version), answer.header("ETag"), file);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  private static StoredObject described(
      String address, WebRequest.Answer answer, long size, String version) {
    return new StoredObject(
        WebAddress.bare(address),
        size,
        version,
        Instant.ofEpochMilli(answer.connection().getLastModified()),
        address);
  }

  private static InputStream from(RandomAccessFile file, long start) {
    return new InputStream() {
      private long position = start;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        synchronized (file) {
          file.seek(position);
          int count = file.read(bytes, offset, length);
          position += Math.max(0, count);
          return count;
        }
      }
    };
  }

  @Override
  public boolean showsOnlyWholeFiles() {
    return false;
  }

  @Override
  public Stream<StoredObject> list(String prefix, boolean deep) {
    throw new LoadException(
        "the files at "
            + WebAddress.shown(prefix)
            + " cannot be listed; name each in `path`, without wildcards");
  }

  @Override
  public Upload upload(String location) {
    throw readOnly(location);
  }

  @Override
  public Optional<String> swap(String location, @Nullable String expected, byte[] content) {
    throw readOnly(location);
  }

  @Override
  public void delete(String location) {
    throw readOnly(location);
  }

  private static LoadException readOnly(String location) {
    return new LoadException(
        "cannot write " + WebAddress.shown(location) + ": a web address can only be read");
  }
}
