package dev.graphloom.internal.plan;

import dev.graphloom.graph.Struct;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a connector's files are read. What is null is found from the file.
 *
 * @param recordPath the keys that lead to the records of a JSON document
 * @param element the XML element that is a record
 * @param extra the connector's {@code options}, for a format from a plugin
 */
public record FileOptions(
    @Nullable String format,
    @Nullable String encoding,
    Csv csv,
    List<String> recordPath,
    @Nullable String element,
    Struct extra)
    implements Serializable {
  public static final List<String> BUILT_IN_FORMATS =
      List.of("json", "jsonl", "csv", "tsv", "xml", "parquet");

  /**
   * The options of delimited text.
   *
   * @param quote empty when quotes are ordinary characters
   * @param columns the names of the columns of a file that has no header
   */
  public record Csv(
      @Nullable String separator,
      String quote,
      boolean hasHeader,
      List<String> columns,
      @Nullable Long skipLines,
      boolean keepSpaces)
      implements Serializable {
    public static final Csv DEFAULT = new Csv(null, "\"", true, List.of(), null, false);
  }
}
