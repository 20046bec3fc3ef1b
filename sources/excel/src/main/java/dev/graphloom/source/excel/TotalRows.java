package dev.graphloom.source.excel;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackagePartName;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** The cells in which the tables of one sheet sum up their columns. They belong to no record. */
final class TotalRows {
  private final Map<Long, List<CellRangeAddress>> tablesByLastRow = new HashMap<>();

  /** The sheet's links are streamed, since it may have one for each cell. */
  TotalRows(Parts parts, PackagePart sheet) throws IOException {
    PackagePartName name = sheet.getPartName();
    InputStream links = parts.stream(PackagingURIHelper.getRelationshipPartName(name).getURI());
    if (links == null) {
      return;
    }
    try (Xml xml = new Xml(links)) {
      while (xml.nextElement()) {
        if (xml.is("Relationship") && xml.attribute("Type").endsWith("/table")) {
          add(parts.stream(name.getURI().resolve(xml.attribute("Target"))));
        }
      }
    } catch (IllegalArgumentException e) {
      throw new IOException("one of its tables is damaged: " + e.getMessage(), e);
    }
  }

  /** Rows count from 1, and columns from 0. */
  boolean has(long row, int column) {
    return !tablesByLastRow.isEmpty()
        && tablesByLastRow.getOrDefault(row, List.of()).stream()
            .anyMatch(table -> table.containsColumn(column));
  }

  private void add(@Nullable InputStream table) throws IOException {
    if (table == null) {
      throw new IOException("one of its tables is missing, so totals cannot be told from records");
    }
    try (Xml xml = new Xml(table)) {
      if (xml.nextElement() && !xml.attribute("totalsRowCount").matches("0*")) {
        CellRangeAddress range = CellRangeAddress.valueOf(xml.attribute("ref"));
        tablesByLastRow
            .computeIfAbsent(range.getLastRow() + 1L, row -> new ArrayList<>())
            .add(range);
      }
    }
  }
}
