package dev.graphloom.internal.manifest;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.diagnostic.Limit;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.Span;
import java.io.StringReader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Turns YAML or JSON text into {@link Node}s. No tag ever makes a Java object. */
public final class YamlParser {
  private static final int DEEPEST = 120;
  private static final Pattern BARE_EXPRESSION =
      Pattern.compile(": !| \\? |\\b(when|where): [^'{]");
  private static final String QUOTE_IT =
      "put an expression in single quotes if it starts with ! or \", holds `: `, or stands within { }";

  private final Diagnostics problems;
  private int nodesLeft;

  private YamlParser(Limits limits, Diagnostics problems) {
    this.problems = problems;
    // Aliases multiply a document; it may not expand past what its size limit could spell out.
    this.nodesLeft = Math.max(1_000, limits.manifestBytes() / 4);
  }

  /** The text without the mark that Windows editors put first. */
  public static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** The document, or null after reporting why there is none. */
  public static @Nullable Node parse(String text, Limits limits, Diagnostics problems) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(limits.manifestBytes());
    options.setMaxAliasesForCollections(limits.manifestAliases());
    options.setNestingDepthLimit(DEEPEST);
    // JSON may be indented with tabs, which YAML forbids; inside its strings a tab is escaped.
    String yaml = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
    try {
      org.yaml.snakeyaml.nodes.Node root = new Yaml(options).compose(new StringReader(yaml));
      if (root == null) {
        problems.report(Code.SYNTAX, Span.START, "the file is empty");
        return null;
      }
      return new YamlParser(limits, problems).convert(root, 0);
    } catch (MarkedYAMLException e) {
      Mark mark = e.getProblemMark();
      Span span = mark == null ? Span.START : new Span(mark.getLine() + 1, mark.getColumn() + 1, 1);
      Mark opened = e.getContextMark();
      String help =
          opened == null || e.getContext() == null
              ? null
              : "this happened "
                  + e.getContext()
                  + " that starts on line "
                  + (opened.getLine() + 1);
      if (text.lines()
          .skip(span.line() - 1)
          .findFirst()
          .filter(line -> BARE_EXPRESSION.matcher(line).find())
          .isPresent()) {
        help = QUOTE_IT;
      }
      problems.report(Code.SYNTAX, span, "this is not valid YAML: " + e.getProblem(), help);
    } catch (YAMLException e) {
      reportUnplaced(String.valueOf(e.getMessage()), limits, problems);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      problems.report(Code.SYNTAX, Span.START, "this is not valid YAML: it has a malformed escape");
    }
    return null;
  }

  private static void reportUnplaced(String message, Limits limits, Diagnostics problems) {
    if (message.contains("aliases for")) {
      problems.report(
          Code.TOO_LARGE,
          Span.START,
          "the manifest has more than " + limits.manifestAliases() + " aliases",
          Limit.MANIFEST_ALIASES.advice());
    } else if (message.contains("exceeds the limit")) {
      problems.report(
          Code.TOO_LARGE,
          Span.START,
          "the manifest, with its aliases spelled out, is larger than "
              + Printable.count(limits.manifestBytes(), "byte"),
          Limit.MANIFEST_BYTES.advice());
    } else {
      problems.report(Code.SYNTAX, Span.START, "this is not valid YAML: " + message);
    }
  }

  private Node convert(org.yaml.snakeyaml.nodes.Node node, int depth) {
    if (depth > DEEPEST) {
      throw new YAMLException(
          "it nests deeper than " + DEEPEST + " levels, or an alias contains itself");
    }
    if (--nodesLeft < 0) {
      throw new YAMLException("exceeds the limit");
    }
    Span span = span(node);
    if (startsWithTag(node.getStartMark()) && node instanceof ScalarNode) {
      problems.report(
          Code.SYNTAX, span, "YAML reads a leading `!` as a tag, and drops it", QUOTE_IT);
      return new Node.Scalar("true", Value.of(true), span);
    }
    if (node instanceof ScalarNode scalar) {
      return new Node.Scalar(scalar.getValue(), value(scalar), span);
    }
    if (node instanceof SequenceNode sequence) {
      return new Node.Sequence(
          sequence.getValue().stream().map(item -> convert(item, depth + 1)).toList(), span);
    }
    return mapping((MappingNode) node, span, depth);
  }

  private Node.Mapping mapping(MappingNode node, Span span, int depth) {
    Map<String, Node.Pair> pairs = new LinkedHashMap<>();
    List<Node> merged = new ArrayList<>();
    for (NodeTuple tuple : node.getValue()) {
      Node key = convert(tuple.getKeyNode(), depth + 1);
      Node value = convert(tuple.getValueNode(), depth + 1);
      if (tuple.getKeyNode().getTag().equals(Tag.MERGE)) {
        merged.addAll(value instanceof Node.Sequence several ? several.items() : List.of(value));
      } else if (!(key instanceof Node.Scalar name)) {
        problems.report(Code.WRONG_SHAPE, key.span(), "a key must be a name");
      } else if (pairs.putIfAbsent(name.text(), new Node.Pair(name, value)) != null) {
        problems.report(
            Code.DUPLICATE_KEY, key.span(), "`" + name.text() + "` is written twice here");
      }
    }
    for (Node defaults : merged) {
      if (defaults instanceof Node.Mapping inherited) {
        inherited.pairs().forEach(pair -> pairs.putIfAbsent(pair.key().text(), pair));
      } else {
        problems.report(Code.WRONG_SHAPE, defaults.span(), "`<<` merges mappings only");
      }
    }
    List<Node.Pair> all = List.copyOf(pairs.values());
    return new Node.Mapping(
        all, node.getValue().isEmpty() ? span : span(node.getValue().get(0).getKeyNode()));
  }

  /** A tag of the author's own, which is almost always a negation. {@code !!str} is YAML's. */
  private static boolean startsWithTag(Mark start) {
    int[] text = start.getBuffer();
    int at = start.getPointer();
    return at + 1 < text.length && text[at] == '!' && text[at + 1] != '!';
  }

  private static Value value(ScalarNode scalar) {
    String text = scalar.getValue();
    Tag tag = scalar.getTag();
    if (tag.equals(Tag.NULL)) {
      return Value.NULL;
    }
    if (tag.equals(Tag.BOOL)) {
      return Value.of(Set.of("true", "yes", "on").contains(text.toLowerCase(Locale.ROOT)));
    }
    String digits = text.replace("_", "");
    // YAML 1.1 reads 007 as octal and 12:30 as base 60; both are far more often meant as text.
    if (tag.equals(Tag.INT) && digits.matches("[-+]?(0|[1-9][0-9]{0,99})")) {
      return Value.of(new BigInteger(digits));
    }
    if (tag.equals(Tag.FLOAT)
        && digits.matches("[-+]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][-+]?[0-9]++)?")) {
      return Value.of(Double.parseDouble(digits));
    }
    return Value.of(text);
  }

  private static Span span(org.yaml.snakeyaml.nodes.Node node) {
    Mark start = node.getStartMark();
    Mark end = node.getEndMark();
    int length = start.getLine() == end.getLine() ? end.getColumn() - start.getColumn() : 1;
    return new Span(start.getLine() + 1, start.getColumn() + 1, Math.max(1, length));
  }
}
