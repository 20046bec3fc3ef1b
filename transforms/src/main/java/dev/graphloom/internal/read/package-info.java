/** Finds, splits and reads files and tables. */
@NullMarked
package dev.graphloom.internal.read;

import org.jspecify.annotations.NullMarked;
