package dev.graphloom.internal.plan;

import dev.graphloom.internal.diagnostic.Span;
import java.io.Serializable;
import java.util.List;

/**
 * CEL that passed the checker.
 *
 * @param variables every free name in it
 * @param members what it selects from the reserved names, such as {@code parent.id}
 * @param paths each free name with the fields that dots select from it, unless {@code has} allows
 *     for their absence
 * @param reads the paths to the values that it uses, also through indexes and macros. One that it
 *     only counts, or tests for null, is not among them.
 */
public record Expression(
    String source,
    List<String> variables,
    List<String> members,
    List<List<String>> paths,
    List<List<String>> reads,
    Span span)
    implements Serializable {
  /** In a path that is read, every item of a list. */
  public static final String EACH = "*";

  /** Names that mean the surroundings of a level, not one of its fields. */
  public static final List<String> RESERVED =
      List.of("this", "parent", "root", "key", "index", "params");

  /** The fields of its own level that it reads by bare name. */
  public List<String> fields() {
    return variables.stream().filter(name -> !RESERVED.contains(name)).toList();
  }
}
