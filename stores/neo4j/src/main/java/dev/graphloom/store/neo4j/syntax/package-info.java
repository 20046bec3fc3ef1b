/** Cypher text that both a connection and the importer's scripts need. It knows no driver. */
@NullMarked
package dev.graphloom.store.neo4j.syntax;

import org.jspecify.annotations.NullMarked;
