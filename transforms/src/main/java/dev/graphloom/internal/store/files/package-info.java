/** Targets that are a folder of files. */
@NullMarked
package dev.graphloom.internal.store.files;

import org.jspecify.annotations.NullMarked;
