/** Neo4j inside this process, and its offline importer. */
@NullMarked
package dev.graphloom.app.embedded;

import org.jspecify.annotations.NullMarked;
