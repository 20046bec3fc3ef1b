package dev.graphloom.internal.plan;

import java.io.Serializable;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an API's listing goes from page to page.
 *
 * @param placeParam the parameter that takes the offset, the page's number or the cursor
 * @param firstPlace its value in the first request; null if it is not sent
 * @param sizeParam null if the page size is not sent
 * @param pageSize for a single request, the size at which its answer may be cut off, or 0
 * @param carried for each parameter, the path in an answer whose value later requests send back
 * @param paths where an answer states each fact
 * @param metadata for each field that is added to a page's records, its path
 * @param detects whether the first answer fills in the paths that are not stated
 * @param key the field by which a record is recognised on a second look
 * @param rechecks whether a listing by position is read again, to see that it did not shift
 */
public record Paging(
    Strategy strategy,
    String placeParam,
    @Nullable String firstPlace,
    @Nullable String sizeParam,
    long pageSize,
    Map<String, String> carried,
    Map<Fact, String> paths,
    Map<String, String> metadata,
    boolean detects,
    String key,
    boolean rechecks)
    implements Serializable {
  /** One request, whose answer is the list of records. */
  public static final Paging NONE =
      new Paging(
          Strategy.SINGLE, "", null, null, 0, Map.of(), Map.of(), Map.of(), false, "id", false);

  /** How the next page is asked for. */
  public enum Strategy {
    OFFSET,
    PAGE,
    CURSOR,
    LINK,
    SINGLE
  }

  /** What an answer may state. */
  public enum Fact {
    RECORDS,
    TOTAL_COUNT,
    OFFSET,
    NEXT_OFFSET,
    HAS_MORE,
    CURSOR,
    NEXT_URL;

    /** The manifest's key for its path. */
    public String key() {
      return name().toLowerCase(Locale.ROOT) + "_path";
    }
  }
}
