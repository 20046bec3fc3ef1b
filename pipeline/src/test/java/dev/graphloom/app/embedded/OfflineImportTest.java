package dev.graphloom.app.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.spi.Layout;
import dev.graphloom.spi.VertexTable;
import java.util.List;
import org.junit.jupiter.api.Test;

class OfflineImportTest {
  @Test
  void takesNoMoreVerticesThanTheMachineHasMemoryFor() {
    assertThat(OfflineImport.fitsTheMachine(of(1_000_000))).isTrue();
    assertThat(OfflineImport.fitsTheMachine(of(1_000_000_000_000L))).isFalse();
  }

  private static Layout of(long vertices) {
    return new Layout(
        "items",
        List.of(new VertexTable("item", "Item", List.of("id"), List.of(), List.of(), vertices)),
        List.of());
  }
}
