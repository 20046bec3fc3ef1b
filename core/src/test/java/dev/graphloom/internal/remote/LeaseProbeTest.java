package dev.graphloom.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A lease holds only on a server that heeds both kinds of condition. */
class LeaseProbeTest {
  private static final RemotePath NOTE = RemotePath.of("s3://bucket/run/run.lock");
  private static final Duration TERM = Duration.ofMillis(240);

  @ParameterizedTest
  @CsvSource({"false,false", "true,false", "false,true"})
  void aServerThatIgnoresOneIsRefusedAndKeepsNoNote(boolean heedsAbsence, boolean heedsVersions) {
    OneObject server = new OneObject(heedsAbsence, heedsVersions);

    assertThatThrownBy(() -> Lease.take(server, NOTE, "me", TERM))
        .hasMessageContainingAll("s3://bucket/run/", "ignores conditional writes");
    assertThat(server.stat(NOTE.toString())).isEmpty();
  }

  @Test
  void oneThatHeedsBothGivesIt() {
    OneObject server = new OneObject(true, true);

    try (Lease unused = Lease.take(server, NOTE, "me", TERM).orElseThrow()) {
      assertThat(server.stat(NOTE.toString())).isPresent();
    }
  }

  /** Holds the note alone, whose content is also its version. */
  private static final class OneObject implements ObjectStore {
    private final boolean heedsAbsence;
    private final boolean heedsVersions;
    private String note;

    OneObject(boolean heedsAbsence, boolean heedsVersions) {
      this.heedsAbsence = heedsAbsence;
      this.heedsVersions = heedsVersions;
    }

    @Override
    public synchronized Optional<StoredObject> stat(String location) {
      return Optional.ofNullable(note)
          .map(text -> new StoredObject(location, text.length(), text, Instant.EPOCH, null));
    }

    @Override
    public synchronized Optional<String> swap(String location, String expected, byte[] content) {
      if ((expected == null ? heedsAbsence : heedsVersions) && !Objects.equals(expected, note)) {
        return Optional.empty();
      }
      note = new String(content, UTF_8);
      return Optional.of(note);
    }

    @Override
    public Optional<InputStream> read(StoredObject object, long start, long end) {
      return Optional.of(new ByteArrayInputStream(object.version().getBytes(UTF_8)));
    }

    @Override
    public synchronized void delete(String location) {
      note = null;
    }

    @Override
    public Stream<StoredObject> list(String prefix, boolean deep) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Upload upload(String location) {
      throw new UnsupportedOperationException();
    }

    @Override
    public boolean showsOnlyWholeFiles() {
      return true;
    }
  }
}
