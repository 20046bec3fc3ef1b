/** The job that reads, expands and merges, and commits the result to a run folder. */
@NullMarked
package dev.graphloom.internal.prepare;

import org.jspecify.annotations.NullMarked;
