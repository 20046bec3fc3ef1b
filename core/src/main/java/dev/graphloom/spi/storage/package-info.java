/** What a plugin implements to add a kind of bucket. Files, and so other plugins, rest on it. */
@NullMarked
package dev.graphloom.spi.storage;

import org.jspecify.annotations.NullMarked;
