/** Stages, and the blocks of entries that travel between them. */
@NullMarked
package dev.graphloom.internal.shuffle;

import org.jspecify.annotations.NullMarked;
