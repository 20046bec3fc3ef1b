package dev.graphloom.app.init;

import dev.graphloom.graph.Struct;

/**
 * One resource of the draft.
 *
 * @param connector the keys of its connector
 * @param complete whether the sample holds all its records
 * @param evidence what was looked at
 */
record DraftSource(DraftLevel top, Struct connector, boolean complete, String evidence) {}
