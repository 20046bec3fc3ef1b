package dev.graphloom.benchmark;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;

/**
 * {@code OrdersRecipe FOLDER URI}: sends whole documents, 500 at a time, and lets the server unwind
 * each array in a subquery of its own, under {@code CALL ... IN TRANSACTIONS}.
 */
public final class OrdersRecipe {
  private static final int DOCUMENTS = 500;

  /** A line item has no id, so its order and place make one, and a second load changes nothing. */
  private static final String LOAD =
      """
      UNWIND $documents AS document
      CALL (document) {
        MERGE (user:User {user_id: document.user_id})
        SET user.name = document.name
        WITH user, document
        CALL (user, document) {
          UNWIND document.orders AS given
          MERGE (purchase:Order {order_id: given.order_id})
          SET purchase.placed_at = datetime(given.placed_at),
              purchase.shipping_city = given.shipping.city, purchase.shipping_zip = given.shipping.zip
          MERGE (user)-[:PLACED]->(purchase)
          WITH purchase, given
          CALL (purchase, given) {
            UNWIND range(0, size(coalesce(given.line_items, [])) - 1) AS place
            MERGE (item:LineItem {id: given.order_id + '/' + place})
            SET item += given.line_items[place]
            MERGE (purchase)-[:HAS_ITEM]->(item)
          }
        }
        CALL (user, document) {
          UNWIND document.transactions AS given
          MERGE (payment:Transaction {id: given.id})
          SET payment.amount = given.amount, payment += coalesce(given.properties, {})
          MERGE (user)-[:HAS_TRANSACTION]->(payment)
        }
      } IN TRANSACTIONS OF 500 ROWS
      """;

  private OrdersRecipe() {}

  public static void main(String[] args) throws IOException {
    File users = Path.of(args[0], "users.jsonl").toFile();
    try (Driver driver = Bolt.connect(args[1]);
        Session session = driver.session();
        MappingIterator<Object> documents =
            new ObjectMapper().readerFor(Object.class).readValues(users)) {
      Bolt.constrain(session, "User", "user_id");
      Bolt.constrain(session, "Order", "order_id");
      Bolt.constrain(session, "LineItem", "id");
      Bolt.constrain(session, "Transaction", "id");
      List<Object> chunk = new ArrayList<>();
      while (documents.hasNext()) {
        chunk.add(documents.next());
        if (chunk.size() == DOCUMENTS || !documents.hasNext()) {
          session.run(LOAD, Map.of("documents", chunk)).consume();
          chunk.clear();
        }
      }
    }
  }
}
