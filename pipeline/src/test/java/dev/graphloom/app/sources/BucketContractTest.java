package dev.graphloom.app.sources;

import dev.graphloom.testkit.ObjectStoreContract;
import dev.graphloom.testservers.S3Server;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class BucketContractTest extends ObjectStoreContract {
  @Override
  protected String emptyFolder() throws IOException {
    return Buckets.create().location("contract/");
  }

  @Override
  protected List<String> secrets() {
    return List.of(S3Server.KEY, S3Server.SECRET);
  }
}
