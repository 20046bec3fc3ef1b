/** Files for {@code neo4j-admin database import}. */
@NullMarked
package dev.graphloom.internal.store.csv;

import org.jspecify.annotations.NullMarked;
