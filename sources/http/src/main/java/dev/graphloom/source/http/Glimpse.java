package dev.graphloom.source.http;

import dev.graphloom.graph.Value;
import dev.graphloom.spi.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The start of an API's listing, for drafting a connector. Nothing is saved. */
public record Glimpse(Source.Request request) {
  /** What asking for a second page gives. */
  public enum Turn {
    /** There is none, or it does not begin where the first ends. */
    FAILS,
    EMPTY,
    GOES_ON
  }

  /** The first levels of the first answer, by path. A list of objects holds one empty object. */
  public Map<String, Value> leaves() {
    return Signs.leaves(Listing.open(request, null, Listing::outline));
  }

  /** The number of records in the first answer. */
  public long count() {
    return Listing.open(request, null, Listing::firstPage).size();
  }

  /**
   * Reads two pages, and throws where a load would.
   *
   * @param wider the same listing in larger pages, to show what the second must begin with
   */
  public Turn turn(@Nullable Glimpse wider) {
    List<Contents> pages =
        Listing.open(request, null, listing -> listing.read((item, added) -> {}, 2));
    if (pages.size() < 2) {
      return Turn.FAILS;
    } else if (pages.get(1).size() == 0) {
      return Turn.EMPTY;
    }
    return wider == null || wider.joins(pages.get(0), pages.get(1)) ? Turn.GOES_ON : Turn.FAILS;
  }

  private boolean joins(Contents first, Contents second) {
    if (first.sharesARecordWith(second)) {
      return false;
    }
    Contents both = Listing.open(request, null, Listing::firstPage);
    return both.size() <= first.size() || second.isAt(0, both, (int) first.size());
  }

  /** Asks for one page after another, until the output throws. */
  public void read(Source.Output output) {
    ApiSource.fetch(request, output);
  }
}
