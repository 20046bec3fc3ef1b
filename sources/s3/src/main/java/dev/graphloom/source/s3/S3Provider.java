package dev.graphloom.source.s3;

import dev.graphloom.spi.storage.ObjectStore;
import java.util.Map;
import java.util.Set;

/** Offers {@code s3://}, and Hadoop's spelling of it. */
public final class S3Provider implements ObjectStore.Provider {
  /** For {@link java.util.ServiceLoader}. */
  public S3Provider() {}

  @Override
  public Set<String> schemes() {
    return Set.of("s3", "s3a");
  }

  @Override
  public ObjectStore open(Map<String, String> carried) {
    return S3Store.open(carried);
  }
}
