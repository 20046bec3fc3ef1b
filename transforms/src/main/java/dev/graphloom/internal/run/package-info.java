/** Beam jobs whose results are committed to a run folder, so that a resume skips them. */
@NullMarked
package dev.graphloom.internal.run;

import org.jspecify.annotations.NullMarked;
