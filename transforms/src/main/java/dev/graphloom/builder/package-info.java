/** Writes a manifest in code. Start at {@link dev.graphloom.builder.ManifestBuilder}. */
@NullMarked
package dev.graphloom.builder;

import org.jspecify.annotations.NullMarked;
