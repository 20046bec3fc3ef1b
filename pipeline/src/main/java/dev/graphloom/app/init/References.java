package dev.graphloom.app.init;

import dev.graphloom.internal.plan.Expression;
import dev.graphloom.internal.plan.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the columns, lists and delimited texts that hold keys of other records. */
final class References {
  private static final List<String> SEPARATORS = List.of("[<>]", "[|]", ";", ",");

  /** Longer texts are prose, not lists of keys. */
  private static final int LONGEST_LIST = 2000;

  private static final Pattern WORDS = Pattern.compile("[\\p{L}\\p{M}\\d &'+./#_-]{1,50}");

  private final List<Referent> targets = new ArrayList<>();

  private final Kinds kinds;

  References(List<DraftSource> sources, Kinds kinds) {
    this.kinds = kinds;
    for (DraftSource source : sources) {
      source.top().all().forEach(level -> addTargets(level, source.complete()));
    }
  }

  private void addTargets(DraftLevel level, boolean complete) {
    Kind kind = level.kind;
    if (kind == null || !level.key.isSingle() || !kind.identity.equals(level.key.fields())) {
      return;
    }
    for (Column column : level.columns) {
      KeyChooser.Hint hint = KeyChooser.hint(level, column);
      boolean alternate =
          level.parent == null
              && hint != KeyChooser.Hint.NONE
              && column.typing().type() == ValueType.STRING
              && column.isFull()
              && column.mayIdentify()
              && column.isUnique();
      if (alternate || level.key.columns().contains(column)) {
        targets.add(new Referent(level, kind, column, complete));
      }
    }
  }

  void findIn(DraftLevel level) {
    for (Column column : List.copyOf(level.columns)) {
      ValueType type = column.typing().type();
      if (column.typing().list()) {
        findInList(level, column);
      } else if (type == ValueType.INT || type == ValueType.STRING) {
        findInColumn(level, column);
      }
    }
  }

  private void findInColumn(DraftLevel level, Column column) {
    boolean isKey = level.key.isSingle() && level.key.columns().contains(column);
    boolean bare = Names.subject(column.field()).isEmpty();
    if ((isKey && level.parent != null) || (bare && level.parent == null)) {
      return;
    }
    // The `id` of a keyless entry of `members` is a member's.
    String name = bare ? level.name + "_id" : column.field();
    Optional<Referent.Fit> whole =
        best(level, name, column).filter(fit -> !isKey || extendsRecord(level, column, fit));
    boolean mayBeList =
        !isKey
            && level.kind != null
            && column.typing().type() == ValueType.STRING
            && column.values().stream().allMatch(value -> value.asText().length() <= LONGEST_LIST);
    for (String separator :
        mayBeList && whole.filter(fit -> fit.matched() == fit.distinct()).isEmpty()
            ? SEPARATORS
            : List.<String>of()) {
      Pattern pattern = Pattern.compile(separator);
      if (column.values().stream().anyMatch(value -> pattern.matcher(value.asText()).find())) {
        Column pieces = column.pieces(alias(level, column), separator);
        Optional<Referent.Fit> fit =
            best(level, name, pieces)
                .filter(cut -> cut.target().key() != column)
                .filter(
                    cut ->
                        whole.isEmpty()
                            || (double) cut.matched() / cut.distinct()
                                > (double) whole.get().matched() / whole.get().distinct());
        if (fit.isPresent()) {
          below(level, column, pieces, separator)
              .references
              .add(reference(name, pieces, fit.get()));
          return;
        }
        if (whole.isEmpty() && isVocabulary(column, pieces)) {
          makeThings(level, column, pieces, separator);
          return;
        }
      }
    }
    whole.ifPresent(fit -> level.references.add(reference(name, column, fit)));
  }

  /** Whether a record's own key is that of another source's record, which it adds to. */
  private static boolean extendsRecord(DraftLevel level, Column key, Referent.Fit fit) {
    DraftLevel other = fit.target().level();
    return KeyChooser.hint(level, key) != KeyChooser.Hint.OWN_ID
        && other.parent == null
        && (Names.pointsAt(key.field(), fit.target().kind().name)
            || (fit.matched() == fit.distinct() && other.rows() > level.rows()));
  }

  private void findInList(DraftLevel level, Column column) {
    if (level.kind == null) {
      return;
    }
    Column items = column.pieces(alias(level, column), null);
    String name = listName(column);
    Optional<Referent.Fit> fit = items.mayIdentify() ? best(level, name, items) : Optional.empty();
    if (fit.isPresent()) {
      below(level, column, items, null).references.add(reference(name, items, fit.get()));
    } else if (items.typing().type() == ValueType.STRING
        && items.mayIdentify()
        && items.distinct().size() <= 0.8 * items.values().size()) {
      makeThings(level, column, items, null);
    }
  }

  /** Whether the texts are varied choices from a few short words, as {@code Drama|War} is. */
  private static boolean isVocabulary(Column column, Column pieces) {
    return pieces.typing().type() == ValueType.STRING
        && !Names.singular(Names.words(column.field())).equals(Names.words(column.field()))
        && pieces.distinct().size() * 2 <= pieces.values().size()
        && pieces.distinct().stream().allMatch(piece -> WORDS.matcher(piece).matches());
  }

  /** Makes a vertex of each distinct item. */
  private void makeThings(
      DraftLevel level, Column column, Column items, @Nullable String separator) {
    DraftLevel values = below(level, column, items, separator);
    values.evidence = "the items of `" + column.field() + "` recur across records";
    values.kind =
        kinds.keyedBy(listName(column), "name", values.evidence, KeyChooser.counts(items));
    values.properties.put("name", items);
    level.columns.remove(column);
    level.edgeColumns.remove(column);
    level.properties.values().remove(column);
  }

  /** In XML, the items of {@code tags} are each a {@code tag}. */
  private static String listName(Column column) {
    return column.path().stream()
        .filter(key -> !Names.isContainer(key))
        .reduce((first, last) -> last)
        .orElse(column.field());
  }

  private static String alias(DraftLevel level, Column column) {
    String alias = String.join("_", Names.singular(Names.words(listName(column))));
    return alias.matches("[a-z]\\w*")
            && !Expression.RESERVED.contains(alias)
            && level.column(alias).isEmpty()
        ? alias
        : "piece";
  }

  private static DraftLevel below(
      DraftLevel level, Column column, Column items, @Nullable String separator) {
    DraftLevel child =
        new DraftLevel(
            listName(column),
            level,
            new DraftLevel.Way(column.path(), true, false, separator),
            List.of());
    child.columns.add(items);
    level.children.add(child);
    return child;
  }

  private Optional<Referent.Fit> best(DraftLevel level, String name, Column column) {
    boolean isOwnName =
        column.isUnique() && KeyChooser.hint(level, column) == KeyChooser.Hint.LABEL;
    return targets.stream()
        // A nested copy of a field of its own row, or of the row around it, leads nowhere new.
        .filter(
            target ->
                target.key() != column
                    && !(target.level() == level && (isOwnName || mirrors(column, target.key()))))
        .filter(
            target ->
                level
                    .ancestors()
                    .noneMatch(
                        above -> above == target.level() && repeatsOwner(level, column, target)))
        .flatMap(target -> target.fit(level, name, column).stream())
        .max(Comparator.comparingDouble(Referent.Fit::score));
  }

  /** Whether the column mostly repeats the key of its own row. */
  private static boolean mirrors(Column column, Column key) {
    return column.cells().size() == key.cells().size()
        && IntStream.range(0, key.cells().size())
                    .filter(row -> key.cells().get(row).equals(column.cells().get(row)))
                    .count()
                * 2
            > column.values().size();
  }

  private static boolean repeatsOwner(DraftLevel level, Column column, Referent target) {
    return level.parent == target.level()
        && column.cells().size() == level.rows()
        && IntStream.range(0, level.rows())
            .allMatch(
                row ->
                    target
                        .key()
                        .cells()
                        .get(level.owners.get(row))
                        .equals(column.cells().get(row)));
  }

  private static DraftReference reference(String name, Column column, Referent.Fit fit) {
    Referent target = fit.target();
    List<String> words = Names.subject(name);
    // `ship_imo` leads to a ship, whose key is its `imo`.
    boolean endsWithKey =
        words.size() > 1
            && Names.lastWord(name).equals(Names.lastWord(target.key().field()))
            && !Names.isIdLike(name);
    List<String> subject = Names.singular(endsWithKey ? words.subList(0, words.size() - 1) : words);
    return new DraftReference(
        List.of(column),
        target.kind(),
        List.of(target.key().field()),
        Names.relation(subject.isEmpty() ? Names.words(target.kind().name) : subject),
        fit.evidence(),
        false);
  }
}
