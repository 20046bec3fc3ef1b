package dev.graphloom.app.describe;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.Span;

/** Text in indented lines, each made harmless for a terminal. */
public final class Outline {
  private final StringBuilder out = new StringBuilder();

  public void heading(String title) {
    line(0, title, out.isEmpty() ? "" : "\n");
  }

  public void line(int depth, String text) {
    line(depth, text, "");
  }

  /** A line that ends with the line of the manifest that it is about. */
  public void line(int depth, String text, Span span) {
    line(depth, text + "  [line " + span.line() + "]");
  }

  private void line(int depth, String text, String before) {
    out.append(before).append("  ".repeat(depth)).append(Printable.line(text)).append('\n');
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
