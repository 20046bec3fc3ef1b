package dev.graphloom.app.embedded;

import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import dev.graphloom.store.neo4j.syntax.SchemaRule;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.schema.ConstraintCreator;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.storageengine.api.StoreIdProvider;
import org.neo4j.storageengine.util.StoreIdDecodeUtils;
import org.neo4j.token.api.TokenConstants;

/**
 * What follows an import, asked of the database itself: the first statement in Cypher would take
 * seconds.
 */
record Kernel(GraphDatabaseAPI database) {
  /**
   * Creates the constraints of a database that has none. False, with nothing done, if the layout
   * has other indexes too.
   */
  boolean constrain(Layout layout) {
    if (layout.tables().stream().anyMatch(table -> !table.indexes().isEmpty())) {
      return false;
    }
    try (Transaction transaction = database.beginTx()) {
      for (SchemaRule rule : SchemaRule.of(layout)) {
        ConstraintCreator constraint =
            transaction.schema().constraintFor(Label.label(rule.token()));
        for (String field : rule.fields()) {
          constraint = constraint.assertPropertyIsUnique(field);
        }
        constraint.create();
      }
      transaction.commit();
    }
    return true;
  }

  /** As {@link Reads#readCounter} for edges, and {@link Reads#count} for vertices. */
  long counter(Table table) {
    try (Transaction transaction = database.beginTx()) {
      KernelTransaction kernel = ((InternalTransaction) transaction).kernelTransaction();
      int label =
          kernel
              .tokenRead()
              .nodeLabel((table instanceof EdgeTable edges ? edges.source() : table).label());
      int type =
          table instanceof EdgeTable ? kernel.tokenRead().relationshipType(table.label()) : 0;
      if (label == TokenConstants.NO_TOKEN || type == TokenConstants.NO_TOKEN) {
        return 0;
      }
      return table instanceof EdgeTable
          ? kernel.dataRead().countsForRelationship(label, type, TokenConstants.ANY_LABEL)
          : kernel.dataRead().countsForNode(label);
    }
  }

  /** As {@code db.info()} gives it. */
  String id() {
    return StoreIdDecodeUtils.decodeId(
        database.getDependencyResolver().resolveDependency(StoreIdProvider.class));
  }
}
