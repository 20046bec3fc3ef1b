package dev.graphloom.internal.lower;

import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostic;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.diagnostic.Span;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts what the compiler says of a lowered manifest into the words of the short form. */
public final class Wording {
  /** Problems of one value, which cannot come of a part that the lowering left out. */
  private static final Set<Code> LOCAL =
      Set.of(
          Code.UNKNOWN_KEY,
          Code.WRONG_SHAPE,
          Code.BAD_VALUE,
          Code.BAD_REGEX,
          Code.BAD_EXPRESSION,
          Code.BAD_PARAM,
          Code.UNKNOWN_FUNCTION);

  private static final List<Map.Entry<String, String>> WORDS =
      List.of(
          Map.entry(
              "^no step writes (`.*`) vertices$",
              "nothing makes $1 vertices, and no edge seeks them"),
          Map.entry(
              "^add `vertex: .*", "give the type a place with `each`, or an edge with its key"),
          Map.entry("^no step can fill", "nothing can fill"),
          Map.entry("^map it with `from`.*", "a vertex that `if_missing` creates has only its key"),
          Map.entry("^the schema declares no", "the manifest has no"),
          Map.entry("^this step can never", "this can never"),
          Map.entry(
              "^give the edge `identities`",
              "write `distinct: true`, or give the edge `identities`"),
          Map.entry("resource_name, base, ", ""),
          Map.entry("^an? (\\w+) connector", "this $1 source"));

  private Wording() {}

  /** Adds the compiler's problems to those of the lowering, so that one mistake is one error. */
  public static void add(Diagnostics compiled, Diagnostics lowering) {
    boolean damaged = lowering.hasErrors();
    Set<Span> reported =
        lowering.all().stream()
            .filter(problem -> problem.code().isError())
            .map(Diagnostic::span)
            .collect(Collectors.toSet());
    for (Diagnostic problem : compiled.all()) {
      if (!damaged || (LOCAL.contains(problem.code()) && !reported.contains(problem.span()))) {
        String help = problem.help();
        lowering.report(
            problem.code(),
            problem.span(),
            reworded(problem.message()),
            help == null ? null : reworded(help));
      }
    }
  }

  private static String reworded(String original) {
    String text = original;
    for (Map.Entry<String, String> words : WORDS) {
      text = text.replaceFirst(words.getKey(), words.getValue());
    }
    return text;
  }
}
