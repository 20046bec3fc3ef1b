package dev.graphloom.store.arcadedb;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.spi.Access;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Fills empty types without looking for what is there, under a {@link Turn}. It goes through the
 * batch endpoint where the server has one, and else through SQL. Either way it names an edge's ends
 * by the ids that their vertices were given.
 */
final class FirstFill implements BulkFill {
  /** In one request to the batch endpoint, which commits in smaller steps by itself. */
  static final int MOST_ROWS = 100_000;

  private static final int MOST_BYTES = 8 << 20;

  /** The batch endpoint cannot spread an edge over two pages. */
  private static final int LARGEST_BATCHED_EDGE = 4_000;

  /** Nor does it convert an edge's values to their declared types. */
  private static final Set<String> BATCHED_TYPES = Set.of("STRING", "LONG", "DOUBLE", "BOOLEAN");

  private final Database database;
  private final Schema schema;
  private final Access access;
  private final Runnable createDatabase;

  FirstFill(Database database, Schema schema, Access access, Runnable createDatabase) {
    this.database = database;
    this.schema = schema;
    this.access = access;
    this.createDatabase = createDatabase;
  }

  @Override
  public boolean suits(Layout layout, Contents contents) {
    return access.createSchema()
        && layout.tables().stream().anyMatch(table -> table.rows() > 0)
        && isFree(schema.refresh(), layout);
  }

  @Override
  public void fill(Layout layout, Contents contents) {
    createDatabase.run();
    List<WantedType> wanted = WantedType.of(layout);
    try (Turn turn = Turn.take(database, wanted.stream().map(type -> type.name).toList());
        Conveyor conveyor = new Conveyor(turn, contents)) {
      Catalog catalog = schema.change(wanted);
      if (!isFree(catalog, layout)) {
        throw Fault.contention("another load is writing the same types");
      }
      turn.beginFilling();
      Filling filling = new Filling(catalog, conveyor, contents.batchRows(), hasBatchEndpoint());
      for (Chunk chunk : contents.vertices()) {
        layout
            .sort(chunk.read())
            .forEach(
                group ->
                    filling.addVertices(catalog.type(group.getKey().label()), group.getValue()));
      }
      filling.flush();
      conveyor.drain();
      for (Chunk chunk : contents.edges()) {
        layout
            .sort(chunk.read())
            .forEach(
                group ->
                    filling.addEdges(
                        (EdgeTable) group.getKey(),
                        group.getValue().stream().map(Edge.class::cast).toList()));
      }
      filling.flush();
      conveyor.drain();
    }
  }

  /**
   * Whether the types are empty, and no other load has claimed one. A claim's text names its types.
   */
  private boolean isFree(Catalog catalog, Layout layout) {
    List<Lease> others =
        catalog.leases(LeasedClaims.PURPOSE).stream()
            .filter(claim -> claim.stands() && !claim.holder().equals(access.loadId()))
            .toList();
    return layout.tables().stream()
        .map(Table::label)
        .allMatch(
            label ->
                catalog.type(label).records() == 0
                    && others.stream()
                        .noneMatch(claim -> claim.terms().contains(Json.toText(Value.of(label)))));
  }

  private boolean hasBatchEndpoint() {
    try {
      return database.post("batch", "?wal=true", "").has("verticesCreated");
    } catch (StoreException e) {
      if (e.kind() != StoreException.Kind.FATAL) {
        throw e;
      }
      return false;
    }
  }

  /** One fill's requests. */
  private final class Filling {
    private final Catalog catalog;
    private final Conveyor conveyor;
    private final int batchRows;
    private final boolean batches;

    /** The ends that do not fit here are looked up. */
    private final long mostIds = Runtime.getRuntime().maxMemory() / 2_000;

    private final Map<Identity, String> ids = new HashMap<>();
    private final StringBuilder lines = new StringBuilder();
    private List<Identity> linedVertices = new ArrayList<>();
    private int rows;
    private boolean hasAllIds = true;

    Filling(Catalog catalog, Conveyor conveyor, int batchRows, boolean batches) {
      this.catalog = catalog;
      this.conveyor = conveyor;
      this.batchRows = batchRows;
      this.batches = batches;
    }

    void addVertices(StoredType type, List<Element> vertices) {
      if (batches) {
        String head = head("v", type);
        for (Element vertex : vertices) {
          lines.append("{\"@id\":\"").append(linedVertices.size()).append("\",");
          linedVertices.add(((Vertex) vertex).identity());
          endLine(head, type.encode(Values.withoutNulls(vertex.properties())));
        }
        return;
      }
      for (List<Element> page : Pages.of(vertices, batchRows).toList()) {
        Value encoded =
            new Value.Items(
                page.stream()
                    .<Value>map(vertex -> type.encode(Values.withoutNulls(vertex.properties())))
                    .toList());
        String request =
            Database.request(
                "sql",
                "INSERT INTO " + type.quoted() + " RETURN @rid FROM (SELECT expand(:rows))",
                Struct.of("rows", encoded));
        conveyor.send(
            page.size(),
            () -> {
              List<Struct> inserted = Database.rows(post("command", "", request));
              for (int i = 0; i < page.size(); i++) {
                remember(((Vertex) page.get(i)).identity(), inserted.get(i).get("@rid"));
              }
            });
      }
    }

    void addEdges(EdgeTable table, List<Edge> edges) {
      StoredType type = catalog.type(table.label());
      String head = head("e", type);
      boolean isBatched =
          batches
              && table.columns().stream()
                  .allMatch(
                      column ->
                          column.kinds().isEmpty()
                              || BATCHED_TYPES.contains(type.slot(column.name()).type()));
      for (List<Edge> page : Pages.of(edges, batchRows).toList()) {
        Map<Identity, String> sought = hasAllIds ? Map.of() : seek(table, page);
        Changes changes = new Changes(type);
        int scripted = 0;
        for (Edge edge : page) {
          String source = id(edge.source(), sought);
          String target = id(edge.target(), sought);
          Struct properties = Values.withoutNulls(table.stored(edge));
          if (isBatched
              && Values.weight(properties) < LARGEST_BATCHED_EDGE
              && properties.values().stream().allMatch(Values::isFinite)) {
            // A record id needs no escapes.
            lines
                .append("{\"@from\":\"")
                .append(source)
                .append("\",\"@to\":\"")
                .append(target)
                .append("\",");
            endLine(head, type.encode(properties));
          } else {
            changes.connect(source, target, properties);
            scripted++;
          }
        }
        if (scripted > 0) {
          String request = changes.request();
          conveyor.send(scripted, () -> post("command", "", request));
        }
      }
    }

    void flush() {
      if (rows > 0) {
        String request = lines.toString();
        List<Identity> vertices = linedVertices;
        conveyor.send(
            rows,
            () -> {
              // By default it writes no log, and a crash would damage the database.
              Value given =
                  post(
                          "batch",
                          "?wal=true&preAllocateEdgeChunks=false&edgeListInitialSize=64",
                          request)
                      .get("idMapping");
              for (int i = 0; i < vertices.size(); i++) {
                remember(vertices.get(i), ((Struct) given).get(Integer.toString(i)));
              }
            });
        lines.setLength(0);
        linedVertices = new ArrayList<>();
        rows = 0;
      }
    }

    private void endLine(String head, Struct properties) {
      lines.append(head);
      if (!properties.isEmpty()) {
        String object = Json.toText(properties);
        lines.append(',').append(object, 1, object.length() - 1);
      }
      lines.append("}\n");
      if (++rows >= Math.min(MOST_ROWS, 10L * batchRows) || lines.length() >= MOST_BYTES) {
        flush();
      }
    }

    /** The fields that all lines of a type share. */
    private static String head(String category, StoredType type) {
      return "\"@type\":\"" + category + "\",\"@class\":" + Json.toText(Value.of(type.name()));
    }

    private Struct post(String endpoint, String query, String request) {
      return database.within(access.timeout()).post(endpoint, query, request);
    }

    private void remember(Identity vertex, Value id) {
      if (ids.size() < mostIds) {
        ids.put(vertex, id.asText());
      } else {
        hasAllIds = false;
      }
    }

    /** The ids of those ends that were not remembered. */
    private Map<Identity, String> seek(EdgeTable table, List<Edge> edges) {
      Map<Identity, String> sought = new HashMap<>();
      List<Edge> unknown =
          edges.stream()
              .filter(edge -> !ids.containsKey(edge.source()) || !ids.containsKey(edge.target()))
              .toList();
      Edges.locate(database, catalog, table, unknown)
          .byPair()
          .forEach(
              (pair, ofPair) ->
                  ofPair.forEach(
                      edge -> {
                        sought.put(edge.source(), pair.source());
                        sought.put(edge.target(), pair.target());
                      }));
      return sought;
    }

    private String id(Identity end, Map<Identity, String> sought) {
      String id = ids.getOrDefault(end, sought.get(end));
      if (id == null) {
        throw Fault.contention("an end is not stored: " + Values.show(end));
      }
      return id;
    }
  }
}
