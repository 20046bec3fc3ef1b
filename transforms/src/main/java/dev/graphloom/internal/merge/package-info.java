/**
 * Turns what records make into one graph: merges by identity, resolves references, links chains.
 */
@NullMarked
package dev.graphloom.internal.merge;

import org.jspecify.annotations.NullMarked;
