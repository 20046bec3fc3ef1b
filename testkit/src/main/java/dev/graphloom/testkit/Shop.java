package dev.graphloom.testkit;

import java.nio.file.Path;
import java.util.List;

/**
 * The files of a small shop at one step of its history. {@code BY} has an identity, and {@code SAW}
 * has parallel copies, since a store finds the two kinds of edge differently.
 *
 * @param difference how many elements the step creates, changes and removes
 */
record Shop(
    String step,
    List<Long> difference,
    List<String> customers,
    List<String> orders,
    List<String> views) {

  static List<Shop> history() {
    String ann = "{'id':1,'mail':'a','name':'Ann'}";
    String bo = "{'id':2,'mail':'b','name':'Bo'}";
    String cy = "{'id':3,'mail':'c','name':'Cy'}";
    // The two swap a unique value, and one loses a property.
    List<String> updated = List.of("{'id':1,'mail':'b','name':'Anna'}", "{'id':2,'mail':'a'}", cy);
    List<String> views = List.of(view(1, 10), view(1, 10), view(1, 10), view(2, 11));
    return List.of(
        new Shop(
            "the backfill",
            List.of(7L, 0L, 0L),
            List.of(ann, bo),
            List.of(order(10, 1, 5), order(11, 3, 6)),
            List.of(view(1, 10), view(1, 10))),
        new Shop(
            "an insert, with the end that an order was waiting for",
            List.of(6L, 0L, 0L),
            List.of(ann, bo, cy),
            List.of(order(10, 1, 5), order(11, 3, 6), order(12, 2, 7)),
            views),
        new Shop(
            "an update",
            List.of(0L, 3L, 0L),
            updated,
            List.of(order(10, 1, 8), order(11, 3, 6), order(12, 2, 7)),
            views),
        new Shop(
            "a moved foreign key",
            List.of(2L, 0L, 2L),
            updated,
            List.of(order(10, 2, 8), order(11, 3, 6), order(12, 2, 7)),
            List.of(view(1, 10), view(1, 10), view(1, 12), view(2, 11))),
        new Shop(
            "a delete, also of an end that others still name",
            List.of(0L, 0L, 7L),
            List.of(updated.get(0), cy),
            List.of(order(10, 2, 8), order(11, 3, 6)),
            List.of(view(1, 10), view(1, 12), view(2, 11))));
  }

  /** The manifest, with no files yet. */
  static Night night(Path parent) {
    return Night.of(
        parent,
        "{name: Customer, identity: [id], properties: [mail, name]}, {name: Order, identity: [id]}",
        "{source: Order, relation: BY, target: Customer, properties: [paid], identities: [[source, target]]}, "
            + "{source: Customer, relation: SAW, target: Order}",
        "{vertex_indexes: {Customer: [{fields: [mail], unique: true}]}}");
  }

  /** Replaces the files. */
  Night writeTo(Night night) {
    return night
        .with("customers.jsonl", "{vertex: Customer}", lines(customers))
        .with(
            "orders.jsonl",
            "{vertex: Order}, {connect: {from: Order, to: Customer, to_key: customer}}",
            lines(orders))
        .with(
            "views.jsonl",
            "{connect: {from: Customer, from_key: customer, to: Order, to_key: order}}",
            lines(views));
  }

  private static String order(int id, int customer, int paid) {
    return "{'id':%d,'customer':%d,'paid':%d}".formatted(id, customer, paid);
  }

  private static String view(int customer, int order) {
    return "{'customer':%d,'order':%d}".formatted(customer, order);
  }

  private static String lines(List<String> records) {
    return Night.lines(records.size(), records::get);
  }
}
