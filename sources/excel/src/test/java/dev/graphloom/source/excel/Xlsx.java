package dev.graphloom.source.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook, spelled out part by part. A row is cells between bars, each a text or an element. */
final class Xlsx {
  private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  private static final String LINKS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";

  private final Map<String, String> sheets = new LinkedHashMap<>();
  private final List<String> strings = new ArrayList<>();
  private final List<String> formats = new ArrayList<>(List.of("0"));
  private final List<String> tables = new ArrayList<>();
  private UnaryOperator<String> edit = part -> part;

  Xlsx sheet(String name, String... rows) {
    StringBuilder xml = new StringBuilder();
    for (int row = 0; row < rows.length; row++) {
      xml.append("<row r=\"").append(row + 1).append("\">");
      String[] cells = rows[row].split("\\|", -1);
      for (int column = 0; column < cells.length; column++) {
        String cell =
            cells[column].startsWith("<c") ? cells[column] : shared("<t>" + cells[column] + "</t>");
        if (!cells[column].isEmpty()) {
          xml.append("<c r=\"" + (char) ('A' + column) + (row + 1) + "\"" + cell.substring(2));
        }
      }
      xml.append("</row>");
    }
    sheets.put(name, xml.toString());
    return this;
  }

  String shared(String content) {
    strings.add("<si>" + content + "</si>");
    return "<c t=\"s\"><v>" + (strings.size() - 1) + "</v></c>";
  }

  /** A number with a format's code, or with {@code #N} for the built-in format N. */
  String number(String stored, String format) {
    formats.add(format);
    return "<c s=\"" + (formats.size() - 1) + "\"><v>" + stored + "</v></c>";
  }

  /** A table on the first sheet, with these attributes. */
  Xlsx table(String attributes) {
    tables.add(attributes);
    return this;
  }

  /** Changes the text of every part. */
  Xlsx editing(UnaryOperator<String> change) {
    edit = change;
    return this;
  }

  Path write(Path file) throws IOException {
    StringBuilder listed = new StringBuilder();
    StringBuilder links =
        new StringBuilder(link("styles", "styles.xml") + link("sharedStrings", "texts.xml"));
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      int number = 0;
      for (Map.Entry<String, String> sheet : sheets.entrySet()) {
        String part = "s" + ++number + ".xml";
        listed.append("<sheet name=\"" + sheet.getKey() + "\" r:id=\"" + part + "\"/>");
        links.append(link("worksheet", part));
        put(
            zip,
            "xl/" + part,
            "worksheet",
            MAIN,
            "<sheetData>" + sheet.getValue() + "</sheetData>");
      }
      put(
          zip,
          "[Content_Types].xml",
          "Types",
          PACKAGE + "content-types",
          "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
              + "<Default Extension=\"xml\" ContentType=\"application/xml\"/>");
      put(
          zip,
          "_rels/.rels",
          "Relationships",
          PACKAGE + "relationships",
          link("officeDocument", "xl/workbook.xml"));
      put(
          zip,
          "xl/_rels/workbook.xml.rels",
          "Relationships",
          PACKAGE + "relationships",
          links.toString());
      put(
          zip,
          "xl/workbook.xml",
          "workbook",
          MAIN,
          "<workbookPr/><sheets xmlns:r=\"" + LINKS + "\">" + listed + "</sheets>");
      put(zip, "xl/texts.xml", "sst", MAIN, String.join("", strings));
      put(zip, "xl/styles.xml", "styleSheet", MAIN, styles());
      putTables(zip);
    }
    return file;
  }

  private void putTables(ZipOutputStream zip) throws IOException {
    StringBuilder links = new StringBuilder();
    for (int i = 0; i < tables.size(); i++) {
      links.append(link("table", (i == 0 ? "../xl" : "/xl") + "/tables/t" + i + ".xml"));
      zip.putNextEntry(new ZipEntry("xl/tables/t" + i + ".xml"));
      zip.write(("<table xmlns='" + MAIN + "' " + tables.get(i) + "/>").getBytes(UTF_8));
    }
    if (!tables.isEmpty()) {
      put(
          zip,
          "xl/_rels/s1.xml.rels",
          "Relationships",
          PACKAGE + "relationships",
          links.toString());
    }
  }

  private String styles() {
    StringBuilder codes = new StringBuilder();
    StringBuilder cells = new StringBuilder();
    for (int i = 0; i < formats.size(); i++) {
      String format = formats.get(i);
      codes.append("<numFmt numFmtId='" + (200 + i) + "' formatCode='" + format + "'/>");
      cells.append(
          "<xf numFmtId='"
              + (format.matches("#\\d+") ? format.substring(1) : "" + (200 + i))
              + "'/>");
    }
    return "<numFmts>"
        + codes
        + "</numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs>"
        + cells
        + "</cellXfs>";
  }

  private static String link(String kind, String target) {
    return "<Relationship Id=\"%s\" Type=\"%s/%s\" Target=\"%s\"/>"
        .formatted(target.replaceFirst("^\\.*", "").replace("/", ""), LINKS, kind, target);
  }

  private void put(ZipOutputStream zip, String name, String root, String namespace, String content)
      throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(
        edit.apply("<" + root + " xmlns=\"" + namespace + "\">" + content + "</" + root + ">")
            .getBytes(UTF_8));
  }
}
