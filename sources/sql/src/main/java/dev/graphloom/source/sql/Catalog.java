package dev.graphloom.source.sql;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.plan.Sql;
import dev.graphloom.internal.plan.ValueType;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a database declares: its tables, their columns, and their primary and foreign keys. */
public final class Catalog {
  /** What drivers call a table. */
  private static final List<String> KINDS = List.of("TABLE", "BASE TABLE", "PARTITIONED TABLE");

  private final SqlDatabase database;
  private final DatabaseMetaData catalog;

  /** Without it, MySQL's drivers answer for the tables of one name in all databases. */
  private final @Nullable String current;

  /** A table's name. */
  public record Table(@Nullable String schema, String name) {
    public String quoted() {
      return schema == null ? Sql.quote(name) : Sql.column(schema, name);
    }
  }

  /**
   * A column.
   *
   * @param declared its type, in the database's words
   * @param type what all its values convert to
   * @param nested whether it may hold lists and objects
   */
  public record Field(String name, String declared, ValueType type, boolean nested) {}

  /** The columns that hold the {@code key} of a row of the target. */
  public record ForeignKey(List<String> columns, Table target, List<String> key) {}

  /** What a table declares. Its keys spell names as its columns do. */
  public record Definition(
      List<Field> fields, List<String> primaryKey, List<ForeignKey> foreignKeys) {}

  private record KeyPart(
      String constraint, int position, String column, Table target, String targetColumn) {}

  private Catalog(SqlDatabase database, DatabaseMetaData catalog) throws SQLException {
    this.database = database;
    this.catalog = catalog;
    this.current = catalog.getConnection().getCatalog();
  }

  /** The tables, without views. A URL with {@code currentSchema} keeps them to that schema. */
  public static Map<Table, Definition> of(SqlDatabase database) {
    return database.read("its tables", open -> new Catalog(database, open.getMetaData()).read());
  }

  private Map<Table, Definition> read() throws SQLException {
    Map<Table, Definition> tables = new LinkedHashMap<>();
    for (Table table : tables()) {
      List<Field> fields = fields(table);
      tables.put(table, new Definition(fields, primaryKey(table, fields), new ArrayList<>()));
    }
    for (Map.Entry<Table, Definition> table : tables.entrySet()) {
      addForeignKeys(table.getKey(), table.getValue(), tables);
    }
    return tables;
  }

  private List<Table> tables() throws SQLException {
    Set<Table> partitions = new HashSet<>();
    if (database.isPostgres()) {
      // A partitioned table gives the rows of all its partitions.
      try (Statement statement = catalog.getConnection().createStatement();
          ResultSet rows =
              statement.executeQuery(
                  "SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE relispartition")) {
        while (rows.next()) {
          partitions.add(new Table(rows.getString(1), rows.getString(2)));
        }
      }
    }
    List<Table> tables = new ArrayList<>();
    String schema =
        database.url().contains("currentSchema=") ? catalog.getConnection().getSchema() : null;
    try (ResultSet rows = catalog.getTables(current, null, "%", KINDS.toArray(String[]::new))) {
      while (rows.next()) {
        Table table = new Table(rows.getString("TABLE_SCHEM"), rows.getString("TABLE_NAME"));
        if (!partitions.contains(table) && (schema == null || schema.equals(table.schema()))) {
          tables.add(table);
        }
      }
    }
    return tables;
  }

  private List<Field> fields(Table table) throws SQLException {
    List<Field> fields = new ArrayList<>();
    Sql query = Sql.of("SELECT * FROM " + table.quoted() + " WHERE 1 = 0");
    try (ResultSet none = SqlDatabase.query(catalog.getConnection(), query, 0)) {
      ResultSetMetaData facts = none.getMetaData();
      for (int i = 1; i <= facts.getColumnCount(); i++) {
        fields.add(field(facts, i));
      }
    }
    return fields;
  }

  private static Field field(ResultSetMetaData facts, int column) throws SQLException {
    String name = facts.getColumnTypeName(column).toLowerCase(Locale.ROOT);
    String declared = name.startsWith("_") ? name.substring(1) + "[]" : name;
    boolean nested = name.startsWith("json") || facts.getColumnType(column) == Types.ARRAY;
    // Dates and times arrive as such, and a declared type would refuse PostgreSQL's `infinity`.
    ValueType type =
        switch (facts.getColumnType(column)) {
          case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> ValueType.INT;
          case Types.REAL, Types.FLOAT, Types.DOUBLE ->
              name.equals("money") ? ValueType.ANY : ValueType.FLOAT;
          case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR -> ValueType.STRING;
          default -> name.startsWith("bool") ? ValueType.BOOL : ValueType.ANY;
        };
    return new Field(facts.getColumnLabel(column), declared, nested ? ValueType.ANY : type, nested);
  }

  private List<String> primaryKey(Table table, List<Field> fields) throws SQLException {
    SortedMap<Integer, String> key = new TreeMap<>();
    try (ResultSet rows = catalog.getPrimaryKeys(current, table.schema(), table.name())) {
      while (rows.next()) {
        key.put(rows.getInt("KEY_SEQ"), rows.getString("COLUMN_NAME"));
      }
    }
    return areVisible(fields, key.values().stream())
        ? key.values().stream().map(column -> spelled(table, fields, column)).toList()
        : List.of();
  }

  /** MySQL's rows leave out invisible columns, such as the key that it adds to a table itself. */
  private boolean areVisible(List<Field> fields, Stream<String> columns) {
    return !database.isMySql()
        || columns.allMatch(
            name -> fields.stream().map(Field::name).anyMatch(name::equalsIgnoreCase));
  }

  private void addForeignKeys(Table table, Definition own, Map<Table, Definition> tables)
      throws SQLException {
    Map<String, List<KeyPart>> keys =
        keyParts(table).stream()
            .sorted(Comparator.comparingInt(KeyPart::position))
            .collect(Collectors.groupingBy(KeyPart::constraint, TreeMap::new, Collectors.toList()));
    for (List<KeyPart> parts : keys.values()) {
      Table target = among(tables.keySet(), parts.get(0).target());
      Definition other = tables.get(target);
      if (other == null
          || !areVisible(own.fields, parts.stream().map(KeyPart::column))
          || !areVisible(other.fields, parts.stream().map(KeyPart::targetColumn))) {
        continue;
      }
      List<String> columns =
          parts.stream().map(part -> spelled(table, own.fields, part.column)).toList();
      List<String> key =
          parts.get(0).targetColumn.isEmpty()
              ? other.primaryKey
              : parts.stream()
                  .map(part -> spelled(target, other.fields, part.targetColumn))
                  .toList();
      if (key.size() == columns.size()) {
        own.foreignKeys.add(new ForeignKey(columns, target, key));
      }
    }
  }

  private List<KeyPart> keyParts(Table table) throws SQLException {
    List<KeyPart> parts = new ArrayList<>();
    // SQLite's driver cannot tell two unnamed keys apart, so SQLite is asked itself.
    try (Statement statement = catalog.getConnection().createStatement();
        ResultSet rows =
            database.isSqlite()
                ? statement.executeQuery(
                    "SELECT id AS FK_NAME, NULL AS PKTABLE_CAT, seq AS KEY_SEQ, \"from\" AS FKCOLUMN_NAME, NULL AS PKTABLE_SCHEM, \"table\" AS PKTABLE_NAME, coalesce(\"to\", '') AS PKCOLUMN_NAME"
                        + " FROM pragma_foreign_key_list('"
                        + table.name().replace("'", "''")
                        + "')")
                : catalog.getImportedKeys(current, table.schema(), table.name())) {
      while (rows.next()) {
        String home = rows.getString("PKTABLE_CAT");
        if (home != null && current != null && !home.equalsIgnoreCase(current)) {
          continue;
        }
        parts.add(
            new KeyPart(
                rows.getString("FK_NAME") + " " + rows.getString("PKTABLE_NAME"),
                rows.getInt("KEY_SEQ"),
                rows.getString("FKCOLUMN_NAME"),
                new Table(rows.getString("PKTABLE_SCHEM"), rows.getString("PKTABLE_NAME")),
                rows.getString("PKCOLUMN_NAME")));
      }
    }
    return parts;
  }

  /** SQLite repeats names in whatever letter case the foreign key wrote them. */
  private Table among(Set<Table> tables, Table named) {
    return tables.stream()
        .filter(table -> database.isSqlite() && table.name.equalsIgnoreCase(named.name))
        .findFirst()
        .orElse(named);
  }

  private static String spelled(Table table, List<Field> fields, String name) {
    String problem = "a key names the column `%s`, which the table %s does not have";
    List<String> names = fields.stream().map(Field::name).filter(name::equalsIgnoreCase).toList();
    if (names.isEmpty()) {
      throw new LoadException(problem.formatted(name, table.name));
    }
    return names.contains(name) ? name : names.get(0);
  }
}
