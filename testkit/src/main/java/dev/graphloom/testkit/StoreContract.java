package dev.graphloom.testkit;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Value;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Reads;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a load must do in any store. A test that needs a primitive which the store lacks, or a way
 * around it that the subclass does not give, is skipped. The longer ones have the tag {@code slow}.
 *
 * <pre>{@code
 * class MyStoreTest extends StoreContract {
 *   protected String emptyTarget(Path folder) {
 *     return "my://localhost/" + server.newDatabase();
 *   }
 * }
 * }</pre>
 *
 * <p>For a folder of files, extend {@link FileStoreContract}.
 */
public abstract class StoreContract
    implements ValueTests,
        WritingTests,
        FaultTests,
        SyncTests,
        RemovingTests,
        PartialLoadTests,
        ClaimTests,
        FollowTests,
        RandomGraphTests,
        RandomManifestTests {
  private @Nullable Rig rig;

  /** For subclasses. */
  protected StoreContract() {}

  /**
   * A target that holds nothing, as {@code --to} takes it. Those of earlier calls are no longer
   * needed.
   */
  protected abstract String emptyTarget(Path folder);

  /**
   * Everything that the target holds, read with code that the store does not use. By default the
   * store's own {@link Reads} stand in, which cannot show that it reads a value as wrongly as it
   * wrote it.
   *
   * @param layouts of the loads so far, the latest last
   */
  protected List<Stored> read(String target, List<Layout> layouts) {
    return OwnReads.of(target, layouts);
  }

  /**
   * A way to change the target as somebody else would. It needs a {@link #read} of the subclass's
   * own.
   */
  protected Optional<Backdoor> backdoor(String target) {
    return Optional.empty();
  }

  /** What {@link #read} gives for a value, where the format has no such type: its text, say. */
  protected Value asRead(Value written) {
    return written;
  }

  @BeforeEach
  final void startEmpty(@TempDir Path folder) {
    rig = new Rig(this, folder);
  }

  @Override
  public final Rig rig() {
    return requireNonNull(rig);
  }
}
