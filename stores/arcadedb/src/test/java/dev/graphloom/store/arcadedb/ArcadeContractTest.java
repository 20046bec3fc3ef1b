package dev.graphloom.store.arcadedb;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.spi.Layout;
import dev.graphloom.testkit.Backdoor;
import dev.graphloom.testkit.StoreContract;
import dev.graphloom.testkit.Stored;
import dev.graphloom.testservers.ArcadeServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class ArcadeContractTest extends StoreContract {
  private final ArcadeServer server = ArcadeServer.shared();
  private final List<String> targets = new ArrayList<>();

  @Override
  protected String emptyTarget(Path folder) {
    targets.add(server.newTarget());
    return targets.get(targets.size() - 1);
  }

  @Override
  protected List<Stored> read(String target, List<Layout> layouts) {
    return new ByHand(server, target).read();
  }

  @Override
  protected Optional<Backdoor> backdoor(String target) {
    return Optional.of(new ByHand(server, target));
  }

  /** {@link ArcadeSchemaTest} checks the types that the server gives these. */
  @Override
  protected Value asRead(Value written) {
    if (written instanceof Value.Items items) {
      return new Value.Items(items.values().stream().map(this::asRead).toList());
    }
    if (written instanceof Value.Point point) {
      return Value.of("SRID=" + point.srid() + ";" + written.asText().replaceFirst(".*;", ""));
    }
    return written instanceof Value.Bool || (Values.isNumber(written) && Values.isFinite(written))
        ? written
        : Value.of(written.asText());
  }

  @AfterEach
  void dropDatabases() {
    targets.forEach(server::drop);
  }
}
