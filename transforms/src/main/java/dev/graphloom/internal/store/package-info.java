/** Takes prepared blocks to a target. */
@NullMarked
package dev.graphloom.internal.store;

import org.jspecify.annotations.NullMarked;
