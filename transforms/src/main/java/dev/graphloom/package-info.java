/**
 * Loads a property graph from a manifest. Start at {@link dev.graphloom.Graphloom} and {@link
 * dev.graphloom.Manifest}. Packages named {@code internal} may change in any release.
 */
@NullMarked
package dev.graphloom;

import org.jspecify.annotations.NullMarked;
