package dev.graphloom.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the page that shows a load. */
public final class HtmlReport {
  static final String FILE_NAME = "report.html";

  private HtmlReport() {}

  /** Writes {@code report.html} into the run folder, replacing an earlier one. */
  public static void write(Ledger ledger, Path runFolder) {
    String text = Summary.text(ledger, false).replace("&", "&amp;").replace("<", "&lt;");
    Path file = runFolder.resolve(FILE_NAME);
    try {
      Files.write(file, ("<!DOCTYPE html><meta charset=utf-8><pre>" + text).getBytes(UTF_8));
    } catch (IOException e) {
      throw new LoadException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }
}
