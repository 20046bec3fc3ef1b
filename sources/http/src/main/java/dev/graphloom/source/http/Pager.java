package dev.graphloom.source.http;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Paging;
import dev.graphloom.internal.plan.Paging.Fact;
import dev.graphloom.internal.plan.Paging.Strategy;
import java.io.IOException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides after each page whether the listing goes on, and whether what has ended is the whole. */
final class Pager {
  private static final int MOST_EMPTY_PAGES = 1000;

  private final Paging paging;
  private final Strategy strategy;
  private final Set<String> places = new HashSet<>();
  private final Set<Long> pagesSeen = new HashSet<>();

  /** How many records lie before the first page; null if that cannot be known. */
  private final @Nullable Long skipped;

  private @Nullable String place;
  private @Nullable Long total;
  private Page.@Nullable Guess guess;
  private boolean totalIsDoubtful;
  private boolean pointerSeen;
  private long received;
  private long pages;
  private int emptyInARow;

  /**
   * The next request.
   *
   * @param place its offset, page number, cursor or link
   * @param tentative whether the listing seems complete, so that a refusal or a repeat is its end
   */
  record Step(String place, boolean tentative) {}

  /** What was read cannot be taken for the whole listing. */
  static final class Incomplete extends IOException {
    private final boolean passing;

    Incomplete(String reason, boolean passing) {
      super(reason);
      this.passing = passing;
    }

    /** Whether another reading may well succeed. */
    boolean isPassing() {
      return passing;
    }
  }

  Pager(Paging paging) {
    this.paging = paging;
    this.strategy = paging.strategy();
    this.place = paging.firstPlace();
    String first = Objects.toString(place, "");
    this.skipped =
        switch (strategy) {
          case OFFSET -> Long.valueOf(first);
          case PAGE -> first.matches("0|1") ? Long.valueOf(0) : null;
          case CURSOR -> first.matches("|\\*|0|-1") ? Long.valueOf(0) : null;
          case LINK, SINGLE -> Long.valueOf(0);
        };
    places.add(first);
  }

  /** Whether a page with these records has come before. */
  boolean hasSeen(Page page) {
    return page.size() > 0 && pagesSeen.contains(page.contents().fingerprint());
  }

  /**
   * Takes the page that the last step asked for.
   *
   * @param byNextOffset whether answers are expected to state the next offset
   * @return empty at the end of a whole listing
   */
  Optional<Step> after(Page page, boolean byNextOffset) throws Incomplete {
    count(page);
    Optional<Step> next = decide(page, byNextOffset);
    if (next.isEmpty()) {
      requireTotal();
      return next;
    }
    place = next.get().place();
    if (!places.add(place)) {
      if (next.get().tentative() || (page.size() == 0 && page.more() == null)) {
        requireTotal();
        return Optional.empty();
      }
      throw new Incomplete(
          "the server repeats %s, so the listing would never end"
              .formatted(strategy == Strategy.OFFSET ? "an offset" : "a " + name(strategy)),
          false);
    }
    return next;
  }

  private void count(Page page) throws Incomplete {
    if (hasSeen(page)) {
      throw new Incomplete(
          "the server repeats an earlier page; check the `strategy` and its parameters, and that `response` says where the listing ends",
          false);
    }
    if (strategy == Strategy.OFFSET
        && page.offset() != null
        && !page.offset().toString().equals(place)) {
      throw new Incomplete(
          "the answer starts at offset %d, and %s was asked for".formatted(page.offset(), place),
          false);
    }
    pagesSeen.add(page.contents().fingerprint());
    pages++;
    received += page.size();
    pointerSeen |= page.pointer() != null;
    emptyInARow = page.size() == 0 ? emptyInARow + 1 : 0;
    if (emptyInARow > MOST_EMPTY_PAGES) {
      throw new Incomplete("the server sends one empty page after another", true);
    }
    Page.Guess guessed = page.guess();
    if (guessed != null && (guess == null || guessed.total() < guess.total())) {
      guess = guessed;
    }
    Long stated = page.total();
    if (stated == null) {
      return;
    }
    // What is called a count may be that of the page.
    if (total == null && paging.detects() && !paging.paths().containsKey(Fact.TOTAL_COUNT)) {
      totalIsDoubtful = stated == page.size();
    }
    boolean byPosition = strategy == Strategy.OFFSET || strategy == Strategy.PAGE;
    if (byPosition
        && !totalIsDoubtful
        && total != null
        && !total.equals(stated)
        && page.size() + stated > 0) {
      throw new Incomplete(
          "the listing changed while it was read: its total went from %d to %d"
              .formatted(total, stated),
          true);
    }
    total = total == null || (!byPosition && stated > 0 && stated < total) ? stated : total;
  }

  private Optional<Step> decide(Page page, boolean byNextOffset) throws Incomplete {
    if (Boolean.FALSE.equals(page.more())) {
      return Optional.empty();
    }
    boolean promised = Boolean.TRUE.equals(page.more());
    boolean reached = !promised && missing() <= 0 && total != null && skipped != null;
    if (page.pointer() != null) {
      if (strategy == Strategy.OFFSET && !page.pointer().matches("\\d{1,18}")) {
        if (page.pointer().equals("-1") && !promised) {
          return Optional.empty();
        }
        throw new Incomplete("the next offset is not a whole number", false);
      }
      return page.size() == 0 && reached
          ? Optional.empty()
          : Optional.of(new Step(page.pointer(), reached));
    }
    if (strategy != Strategy.OFFSET && strategy != Strategy.PAGE) {
      requireLast(page, promised, reached && !totalIsDoubtful);
      return Optional.empty();
    }
    if (!promised) {
      boolean exactly = reached && missing() == 0 && !totalIsDoubtful;
      if (page.size() == 0 || exactly || (byNextOffset && (pointerSeen || page.knowsPointer()))) {
        return Optional.empty();
      }
    }
    // A path that has never led anywhere may be mistyped, so the server is asked once more.
    boolean seemsWhole =
        byNextOffset
            || (reached && (!totalIsDoubtful || pages == 1))
            || (pages > 1 && guess != null && guess.total() == received);
    long advance = strategy == Strategy.OFFSET ? page.size() : 1;
    return Optional.of(
        new Step(
            Long.toString(Long.parseLong(requireNonNull(place)) + advance),
            !promised && seemsWhole));
  }

  /** For a page that has no cursor or link. */
  private void requireLast(Page page, boolean promised, boolean complete) throws Incomplete {
    String advice =
        switch (strategy) {
          case CURSOR -> "check `cursor_path`";
          case LINK -> "check `next_url_path`";
          default -> "set `pagination` with a `strategy`";
        };
    if (promised) {
      throw new Incomplete("the answer says that more follows, and not where; " + advice, false);
    }
    if (pointerSeen || complete || page.knowsPointer()) {
      return;
    }
    if (page.hint() != null) {
      throw new Incomplete(
          "the answer has %s, so more pages follow; %s, or `has_more_path: none` if that means something else"
              .formatted(page.hint(), advice),
          false);
    }
    if (page.size() > 0 && page.size() == paging.pageSize()) {
      throw new Incomplete(
          "the first page is full%s, so more may follow; %s, or raise `page_size` if this is all"
              .formatted(
                  strategy == Strategy.SINGLE ? "" : " and has no " + name(strategy), advice),
          false);
    }
  }

  private long missing() {
    return total == null || skipped == null ? 0 : total - skipped - received;
  }

  private void requireTotal() throws Incomplete {
    if (total == null && guess != null && skipped != null && guess.total() > skipped + received) {
      throw new Incomplete(
          "the listing ends after %s, and its `%s` is %s; check the `strategy`, or if that counts something else, set `total_count_path: none`"
              .formatted(
                  Printable.count(received, "record"),
                  guess.path(),
                  Printable.count(guess.total())),
          strategy != Strategy.SINGLE);
    }
    if (missing() > 0) {
      throw new Incomplete(
          "the listing ends after %s, and the server states a total of %s"
              .formatted(
                  Printable.count(received, "record"), Printable.count(requireNonNull(total))),
          strategy != Strategy.SINGLE);
    }
  }

  private static String name(Strategy strategy) {
    return strategy.name().toLowerCase(Locale.ROOT);
  }
}
