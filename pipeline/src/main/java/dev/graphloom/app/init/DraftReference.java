package dev.graphloom.app.init;

import java.util.List;

/**
 * Columns that hold a key of a vertex type.
 *
 * @param key the target's properties that the columns match, in their order
 * @param implied whether no source lists the target's vertices
 */
record DraftReference(
    List<Column> columns,
    Kind target,
    List<String> key,
    String relation,
    String evidence,
    boolean implied) {}
