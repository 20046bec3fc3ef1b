package dev.graphloom.source.http;

import dev.graphloom.internal.diagnostic.Printable;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one answer says about its listing. What it does not state is null.
 *
 * @param address as it was asked for
 * @param more whether further pages follow
 * @param pointer the next offset, cursor or link, whichever the strategy goes by
 * @param knowsPointer whether the answer has a place for that, even an empty one
 * @param hint a sign that the listing goes on, in a place that the manifest may not name
 * @param carried the values of the parameters to send back
 */
record Page(
    URI address,
    Contents contents,
    @Nullable Long total,
    @Nullable Long offset,
    @Nullable Boolean more,
    @Nullable String pointer,
    boolean knowsPointer,
    @Nullable String hint,
    @Nullable Guess guess,
    Map<String, String> carried) {
  /** What looks like the total, in a place that the manifest does not name. */
  record Guess(String path, long total) {}

  long size() {
    return contents.size();
  }

  /** Without the address, which may hold a secret. */
  @Override
  public String toString() {
    return Printable.count(size(), "record");
  }
}
