/** Compares with, writes to and verifies a Neo4j database. */
@NullMarked
package dev.graphloom.internal.store.neo4j;

import org.jspecify.annotations.NullMarked;
