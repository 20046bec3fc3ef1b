/** Checks for tests of pipelines that apply a manifest. */
@NullMarked
package dev.graphloom.testing;

import org.jspecify.annotations.NullMarked;
