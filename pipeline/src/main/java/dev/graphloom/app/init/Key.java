package dev.graphloom.app.init;

import java.util.List;

/**
 * The columns that identify a level's rows.
 *
 * @param varying the columns that differ between rows of one key
 */
record Key(List<Column> columns, List<Column> varying, String evidence) {
  static final Key NONE =
      new Key(List.of(), List.of(), "no fields identify it, so each occurrence is a vertex");

  boolean isSingle() {
    return columns.size() == 1;
  }

  List<String> fields() {
    return columns.stream().map(Column::field).toList();
  }
}
