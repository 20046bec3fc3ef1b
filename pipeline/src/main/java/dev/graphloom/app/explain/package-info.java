/** Follows one record or one vertex through a manifest, in plain Java. */
@NullMarked
package dev.graphloom.app.explain;

import org.jspecify.annotations.NullMarked;
