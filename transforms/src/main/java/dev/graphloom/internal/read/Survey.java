package dev.graphloom.internal.read;

import java.io.Serializable;
import java.util.List;

/**
 * What a load will read.
 *
 * @param sources in source order: by resource, then by relative file name; a file that two
 *     resources read is listed for each
 * @param splits in source order too
 */
public record Survey(List<Source> sources, List<Split> splits) {
  /**
   * One file or table, as one resource reads it.
   *
   * @param name relative to the data folder, or the table's name; never holds a secret
   * @param hasRows whether positions are rows rather than lines
   * @param fingerprint changes when the content does, and not when a file is copied or touched
   */
  public record Source(String resource, String name, boolean hasRows, String fingerprint)
      implements Serializable {}

  public long estimatedBytes() {
    return splits.stream().mapToLong(Split::estimatedBytes).sum();
  }
}
