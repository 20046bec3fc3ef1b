/** Drafts a manifest from samples of data. */
@NullMarked
package dev.graphloom.app.init;

import org.jspecify.annotations.NullMarked;
