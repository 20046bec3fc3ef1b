/** One load from survey to report: its run folder, its gate and its rejects. */
@NullMarked
package dev.graphloom.internal.load;

import org.jspecify.annotations.NullMarked;
