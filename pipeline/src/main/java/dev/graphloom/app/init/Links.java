package dev.graphloom.app.init;

import java.util.List;
import java.util.Set;

/** Turns into edges the rows that only join two things. */
final class Links {
  private static final Set<String> LINK_WORDS =
      Set.of("link", "edge", "relation", "relationship", "mapping", "join", "xref");

  private Links() {}

  /** Whether a source is named as one that joins the targets of its two references. */
  static boolean isNamedAsLink(DraftLevel level) {
    String name = String.join("", Names.words(level.name));
    return LINK_WORDS.contains(Names.lastWord(Names.type(level.name)))
        || level.references.stream()
            .allMatch(
                reference ->
                    name.contains(
                        String.join("", Names.words(reference.target().name))
                            .replaceFirst("y$", "")));
  }

  static void find(List<DraftSource> sources, Kinds kinds) {
    List<DraftLevel> levels = sources.stream().flatMap(source -> source.top().all()).toList();
    for (DraftLevel level : levels) {
      Kind kind = level.kind;
      boolean needed =
          kind == null
              || levels.stream()
                  .anyMatch(
                      other ->
                          (other != level && other.kind == kind)
                              || other.references.stream()
                                  .anyMatch(reference -> reference.target() == kind));
      if (!needed && level.parent == null) {
        inRecords(level, kinds);
      } else if (!needed && level.key.columns().isEmpty()) {
        inList(level);
      }
    }
  }

  private static void inRecords(DraftLevel level, Kinds kinds) {
    if (!level.children.isEmpty()
        || level.references.stream().anyMatch(reference -> !reference.columns().get(0).isFull())) {
      return;
    }
    boolean ownKey =
        level.key.isSingle()
            && level.plainColumns().containsAll(level.key.columns())
            && !isEnd(level.key.columns().get(0));
    if (!ownKey) {
      implyEnds(level, kinds);
    }
    if (level.references.size() == 2
        && (!ownKey || level.columns.size() == 3 || isNamedAsLink(level))) {
      level.becomeEdge(
          ownKey
              ? "each record joins two others, and nothing refers to it"
              : "each record joins two others, and has no key of its own");
    }
  }

  /** In a list of edges, the things at an end may have no file of their own. */
  private static void implyEnds(DraftLevel level, Kinds kinds) {
    List<Column> open =
        level.plainColumns().stream()
            .filter(
                column ->
                    column.isFull()
                        && column.mayIdentify()
                        && (isEnd(column)
                            || (KeyChooser.hint(level, column) == KeyChooser.Hint.OTHER_ID
                                && Names.lastWord(column.field()).equals("id")
                                && !column.isUnique())))
            .toList();
    if (open.size() + level.references.size() != 2) {
      return;
    }
    for (Column column : open) {
      Kind kind =
          kinds.keyedBy(
              isEnd(column) ? "node" : String.join("_", Names.subject(column.field())),
              "id",
              "named in " + level.name + ", and listed in no file",
              KeyChooser.counts(column));

      level.references.add(
          new DraftReference(
              List.of(column), kind, List.of("id"), "", KeyChooser.counts(column), true));
    }
    level.sortReferences();
  }

  private static boolean isEnd(Column column) {
    List<String> subject = Names.subject(column.field());
    return subject.size() == 1 && Referent.ENDS.contains(subject.get(0));
  }

  /** A keyless entry of a list that names exactly one thing says how its owner relates to that. */
  private static void inList(DraftLevel level) {
    if (level.owner().isEmpty()) {
      return;
    }
    boolean refers =
        level.children.isEmpty()
            && level.references.size() == 1
            && level.references.get(0).columns().get(0).isFull();
    boolean holds =
        level.references.isEmpty()
            && level.children.size() == 1
            && level.children.stream()
                .allMatch(
                    child ->
                        !child.way.several()
                            && child.rows() == level.rows()
                            && child.edgeColumns.isEmpty()
                            && child
                                .all()
                                .noneMatch(
                                    below ->
                                        level
                                            .ancestors()
                                            .anyMatch(above -> above.kind == below.kind)));
    if (refers || holds) {
      level.becomeEdge(level.evidence + "; each has no key and names one thing, so it is an edge");
    }
  }
}
