package dev.graphloom.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.graphloom.ledger.Epoch;
import dev.graphloom.spi.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** After each epoch of a follower, the store is as a fresh load would leave it. */
interface FollowTests extends Rigged {
  @Test
  default void eachEpochOfAFollowerIsAFreshLoad() {
    Rig rig = rig();
    assumeTrue(
        rig.has(Connection::upserts) && rig.has(Connection::deletes),
        "the store cannot be updated and deleted from");
    List<Shop> history = Shop.history();
    // Beforehand, since a server may have room for only one graph.
    List<List<String>> fresh = new ArrayList<>();
    for (Shop shop : history) {
      rig.load(shop.writeTo(Shop.night(rig.folder()))).run();
      fresh.add(rig.lines());
      rig.reset();
    }
    Night followed = Shop.night(rig.folder());

    for (int i = 0; i < history.size(); i++) {
      Shop shop = history.get(i);
      Epoch epoch =
          rig.load(shop.writeTo(followed))
              .withSync()
              .withMaxDeletes(1000)
              .follow(rig.folder().resolve("state"))
              .once();

      assertThat(rig.lines()).as(shop.step()).isEqualTo(fresh.get(i));
      assertThat(List.of(epoch.created(), epoch.changed(), epoch.removed()))
          .as("created, changed and removed by " + shop.step())
          .isEqualTo(shop.difference());
    }
  }
}
