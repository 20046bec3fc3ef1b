package dev.graphloom.app.init;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.Sql;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.read.SourceSplit;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.source.sql.Catalog;
import dev.graphloom.source.sql.Catalog.Table;
import dev.graphloom.source.sql.SqlDatabase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drafts from what one database declares. Its login comes from the URL or the environment. */
final class DatabaseSampler implements Sampler {
  private static final int MOST_ROWS = 10_000;
  private static final long ALL_BYTES = 64 << 20;
  private static final long LEAST_BYTES = 2 << 20;

  @Override
  public boolean takes(String argument, Draft.Options options) {
    boolean mayBeFile = options.format() == null && !ObjectStores.isRemote(argument);
    return argument.matches(mayBeFile ? "jdbc:.*|(?i).*\\.(db|sqlite3?)" : "jdbc:.*");
  }

  @Override
  public List<Sampled> sample(List<String> arguments, Draft.Options options, Preamble preamble) {
    if (arguments.size() > 1) {
      throw new UsageException("give one database at a time");
    }
    String url = arguments.get(0).replaceFirst("^(?!jdbc:)", "jdbc:sqlite:");
    Connector.Connection settings =
        new Connector.Connection(Connector.Connection.DEFAULT_LABEL, url, null);
    Map<String, String> credentials = new HashMap<>(options.environment());
    credentials.remove(settings.variable("URL"));
    SqlDatabase database = SqlDatabase.of(settings, "", credentials);
    if (!database.isSqlite()) {
      preamble.note("A load reads JDBC_USER and JDBC_PASSWORD; JDBC_URL replaces the `url`.");
    }
    Map<Table, Catalog.Definition> tables = Catalog.of(database);
    long bytes = Math.max(LEAST_BYTES, ALL_BYTES / Math.max(1, tables.size()));
    Map<Table, Place> places = new LinkedHashMap<>();
    List<Sampled> sources = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Map.Entry<Table, Catalog.Definition> entry : tables.entrySet()) {
      Table table = entry.getKey();
      Sample sample = new Sample(Math.min(options.records(), MOST_ROWS), bytes, 0);
      Place place = new Place(table.name(), read(database, table, "", sample));
      declare(place, entry.getValue(), sample.records(), database.isSqlite());
      String type = Names.unique(Names.type(table.name()), names);
      place.kind = new Kind(type, place.key.fields(), place.key.evidence());
      places.put(table, place);
      Struct keys =
          Yaml.texts("url", written(url, options), "schema", table.schema(), "table", table.name());
      sources.add(new Sampled(place, keys, sample, sample.describe(), true));
    }
    places.forEach((table, place) -> refer(place, requireNonNull(tables.get(table)), places));
    places.forEach((table, place) -> findLink(database, table, place, places.values()));
    return sources;
  }

  static String written(String url, Draft.Options options) {
    String bare =
        url.replaceAll(
                "(?i)(?<=[?&;:])\\w*(password|pwd|secret|token)=(\\{.*?}(?=;|$)|[^&;]*)[&;]?", "")
            .replaceFirst("^(jdbc:oracle:\\w+:)[^/@]+/.+@", "$1@");
    return SqlDatabase.sqliteFile(url)
        .map(file -> "jdbc:sqlite:" + options.place(file))
        .orElse(bare.replaceFirst("[?&;]$", "").replaceFirst("//[^/?]*@", "//"));
  }

  /** SQLite is loose: any column may hold any value, so its rows say more than its declarations. */
  private static void declare(
      Place place, Catalog.Definition table, List<Struct> rows, boolean loose) {
    for (Catalog.Field field : table.fields()) {
      List<Value> cells = rows.stream().map(row -> row.get(field.name())).toList();
      Column column = new Column(List.of(field.name()), field.name(), cells, false);
      // MySQL's BOOLEAN holds any small number, and its BIGINT may be unsigned.
      boolean fits =
          field.type() == ValueType.ANY
              || TypeChooser.converts(field.type(), column.values(), Spelling.USUAL);
      if ((!loose && fits) || column.values().isEmpty()) {
        String why = "declared " + field.declared();
        column.declared = new Typing(field.type(), false, field.nested(), Spelling.USUAL, why);
      }
      place.columns.add(column);
      place.properties.put(field.name(), column);
    }
    List<Column> key = place.named(table.primaryKey());
    String none = "the table has no primary key, so each row is a vertex";
    place.key = Place.Key.of(key, key.isEmpty() ? none : "its primary key");
  }

  private static void refer(Place place, Catalog.Definition table, Map<Table, Place> places) {
    for (Catalog.ForeignKey key : table.foreignKeys()) {
      Kind kind = requireNonNull(requireNonNull(places.get(key.target())).kind);
      List<Column> columns = place.named(key.columns());
      List<String> subject = columns.size() == 1 ? Names.subject(columns.get(0).field) : List.of();
      String relation = Names.relation(subject.isEmpty() ? Names.words(kind.name()) : subject);
      String why = "a foreign key to " + key.target().name();
      place.refer(new Reference(columns, List.of(kind), key.key(), Struct.EMPTY, relation, why));
    }
  }

  private static void findLink(
      SqlDatabase database, Table table, Place place, Collection<Place> all) {
    List<Column> ends = place.references.stream().flatMap(to -> to.columns().stream()).toList();
    List<Column> key = place.key.columns();
    if (place.references.size() != 2 || Links.isReferredTo(place, all)) {
      return;
    }
    boolean keyless = key.isEmpty() || key.containsAll(place.plainColumns());
    Stream<String> gaps = ends.stream().map(end -> Sql.column("t", end.field) + " IS NULL");
    String where = gaps.collect(Collectors.joining(" OR ", " WHERE ", ""));
    if (key.containsAll(ends)
        || ((keyless || Links.isNamedAsLink(place))
            && read(database, table, where, new Sample(1, LEAST_BYTES, 0)).records().isEmpty())) {
      place.becomeEdge("a link table: it has two foreign keys, and nothing refers to it");
    }
  }

  private static Sample read(SqlDatabase database, Table table, String where, Sample sample) {
    String query = "SELECT * FROM " + table.quoted() + " " + Sql.quote("t") + where;
    return sample.read(
        sink -> database.readRows(table.name(), query, SourceSplit.output(sink, Limits.DEFAULT)));
  }
}
