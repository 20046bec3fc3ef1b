package dev.graphloom.source.http;

import dev.graphloom.graph.Value;
import dev.graphloom.spi.Source;

/** The start of an API's listing, for drafting a connector. Nothing is saved. */
public record Glimpse(Source.Request request) {
  /** The first levels of the first answer. A list of objects holds one empty object. */
  public Value outline() {
    return Listing.open(request, null, Listing::outline);
  }

  /** Whether a second page comes, and is not the first again. It throws where a load would. */
  public boolean turnsPage() {
    return Listing.open(request, null, listing -> listing.read((item, added) -> {}, 2)) == 2;
  }

  /** Asks for one page after another, until the output throws. */
  public void read(Source.Output output) {
    ApiSource.fetch(request, output);
  }
}
