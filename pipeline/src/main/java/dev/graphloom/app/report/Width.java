package dev.graphloom.app.report;

/** Measures text in the cells of a fixed-width font. */
public final class Width {
  private Width() {}

  public static int of(String text) {
    return text.codePoints().map(Width::cells).sum();
  }

  private static int cells(int c) {
    if (c < 0x300) {
      return 1;
    }
    if (Character.getType(c) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        (c >= 0x2e80 && c <= 0xd7a3) // Chinese, Japanese and Korean
            || (c >= 0xff01 && c <= 0xff60) // full-width forms
            || (c >= 0x1f300 && c <= 0x3fffd); // emoji and rare ideographs
    return wide ? 2 : 1;
  }
}
