package dev.graphloom.app.init;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A column whose values a reference could hold, and how well another column fits it.
 *
 * @param complete whether the sample holds all its values
 */
record Referent(DraftLevel level, Kind kind, Column key, boolean complete) {
  static final Set<String> CATEGORIES = Set.of("type", "status", "class", "kind", "level", "state");
  static final Set<String> TO_OWN_TYPE =
      Set.of("parent", "previous", "prev", "next", "reply", "root", "original", "child");
  private static final Set<String> TO_PEOPLE =
      Set.of(
          "owner",
          "author",
          "creator",
          "editor",
          "manager",
          "boss",
          "supervisor",
          "reports",
          "by",
          "assignee",
          "reporter",
          "sender",
          "recipient",
          "buyer",
          "seller",
          "friend",
          "follower",
          "followee",
          "member",
          "rep",
          "mentor",
          "reviewer");
  private static final Set<String> PEOPLE =
      Set.of(
          "user",
          "person",
          "employee",
          "staff",
          "member",
          "customer",
          "account",
          "author",
          "contact",
          "student",
          "teacher");
  static final Set<String> ENDS =
      Set.of("source", "target", "from", "to", "src", "dst", "start", "end");

  /** How far above chance the matches of an unnamed number must be, in standard deviations. */
  private static final double SIGNIFICANT = 4;

  private static final Pattern COUNT = Pattern.compile("[1-9]\\d{0,5}");

  private static final String UNNAMED = "; its name does not say so, so check it";

  /** A column that could refer to a target. Of several targets, the highest score wins. */
  record Fit(Referent target, int matched, int distinct, double score, String why) {
    String evidence() {
      return "%s of %s found in %s%s.%s%s"
          .formatted(
              Printable.count(matched),
              Printable.count(distinct, "distinct value"),
              target.complete ? "" : "the sample of ",
              target.kind.name,
              target.key.field(),
              why);
    }
  }

  /**
   * Whether the column refers to this key. Small numbers overlap by chance, so they need a name
   * that says so or more matches than chance would give.
   *
   * @param name what the column is called
   */
  Optional<Fit> fit(DraftLevel from, String name, Column column) {
    boolean numeric = key.typing().type() == ValueType.INT;
    int matched = (int) column.distinct().stream().filter(key.distinct()::contains).count();
    if (matched == 0
        || (numeric && !TypeChooser.converts(ValueType.INT, column.values(), Spelling.USUAL))) {
      return Optional.empty();
    }
    int distinct = column.distinct().size();
    // A few misspelled rows can hold many of the distinct values.
    double share =
        Math.max(
            (double) matched / distinct,
            numeric || matched < 3 ? 0 : column.shareIn(key.distinct()));
    boolean primary = level.key.columns().contains(key);
    boolean own = kind == from.kind;
    // A key that is itself named after another type is more likely a reference to that.
    double score =
        10 * share
            + (own ? 0.2 : 0)
            + (primary ? 0.5 : 0)
            + (KeyChooser.hint(level, key) == KeyChooser.Hint.OTHER_ID ? 0 : 2);
    String last = Names.lastWord(key.field());
    boolean sameName =
        primary
            && !own
            && !Names.subject(key.field()).isEmpty()
            && KeyChooser.hint(level, key) != KeyChooser.Hint.LABEL
            && (Names.words(name).equals(Names.words(key.field()))
                || (last.matches(".{3,}(key|id)") && last.equals(Names.lastWord(name))));
    if (Names.pointsAt(name, kind.name) || sameName) {
      return accept(
          share >= 0.3 || !complete,
          matched,
          distinct,
          score + (Names.pointsAt(name, kind.name) ? 100 + kind.name.length() : 90),
          ", which its name suggests too");
    }
    List<String> words = Names.singular(Names.subject(name));
    boolean role =
        (own && words.stream().anyMatch(TO_OWN_TYPE::contains))
            || (PEOPLE.contains(Names.lastWord(kind.name))
                && (Names.words(name).equals(List.of("reports", "to"))
                    || (!words.isEmpty() && TO_PEOPLE.contains(words.get(words.size() - 1)))));
    if (role) {
      return accept(
          share >= 0.7 || !complete,
          matched,
          distinct,
          score + 50,
          ", which its name suggests too");
    }
    if (!numeric) {
      return accept(
          share >= (Names.isIdLike(name) ? 0.5 : 0.8)
              && (distinct > 1 || Names.isIdLike(name))
              && column.typing().type() == ValueType.STRING
              && (Names.isIdLike(name) || !areCounts(column)),
          matched,
          distinct,
          score,
          "");
    }
    boolean end = words.size() == 1 && ENDS.contains(words.get(0));
    if (share < 0.9 || words.isEmpty() || CATEGORIES.contains(words.get(words.size() - 1))) {
      return Optional.empty();
    }
    LongSummaryStatistics range = column.numbers().summaryStatistics();
    if (!end && !Names.isIdLike(name)) {
      // Counts and amounts start near zero, and do not stay within a narrow band far above it.
      LongSummaryStatistics keys = key.numbers().summaryStatistics();
      boolean band = keys.getMin() >= 100 && keys.getMax() / 2 < keys.getMin();
      return accept(band && !own && share == 1 && distinct >= 3, matched, distinct, score, UNNAMED);
    }
    double density =
        Math.min(
            1,
            (double)
                    key.numbers()
                        .filter(number -> number >= range.getMin() && number <= range.getMax())
                        .count()
                / ((double) range.getMax() - (double) range.getMin() + 1));
    double reach =
        (double) key.numbers().filter(number -> number <= range.getMax()).count()
            / key.distinct().size();
    boolean beyondChance =
        (share - density) * Math.sqrt(distinct) > SIGNIFICANT * Math.sqrt(density * (1 - density));
    return accept(
        end || beyondChance || (distinct >= 30 && reach >= 0.95),
        matched,
        distinct,
        score + reach + (beyondChance ? 5 : 0),
        UNNAMED);
  }

  private Optional<Fit> accept(
      boolean convincing, int matched, int distinct, double score, String why) {
    return convincing
        ? Optional.of(new Fit(this, matched, distinct, score, why))
        : Optional.empty();
  }

  /**
   * Whether a text column holds plain numbers but for a few values, which overlap by chance too.
   */
  private static boolean areCounts(Column column) {
    return column.distinct().stream().filter(text -> COUNT.matcher(text).matches()).count()
        > 0.95 * column.distinct().size();
  }
}
