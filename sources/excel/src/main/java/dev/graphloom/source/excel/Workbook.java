package dev.graphloom.source.excel;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.spi.Format;
import dev.graphloom.spi.SheetFormat;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JRuntimeException;
import org.apache.poi.openxml4j.opc.OPCComplianceFlags;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.jspecify.annotations.Nullable;

/** An open workbook: its sheets, and what their cells refer to. */
final class Workbook implements SheetFormat.Book {
  /** Far more than Excel allows, of sheets or of formats. */
  private static final int MOST_LISTED = 1 << 20;

  private final Parts parts;
  private final Limits limits;
  private final Map<SheetFormat.Sheet, PackagePart> sheets = new LinkedHashMap<>();
  private final Map<SheetFormat.Sheet, MergedCells> merged = new HashMap<>();
  private final List<NumberStyle> styles = new ArrayList<>();
  private final SharedStrings strings = new SharedStrings();
  private boolean from1904;
  private boolean awaitsCalculation;

  private Workbook(Parts parts, Limits limits) {
    this.parts = parts;
    this.limits = limits;
  }

  static Workbook open(Format.Input input) throws IOException {
    SeekableByteChannel channel = input.seekable();
    FileMagic magic =
        FileMagic.valueOf(Arrays.copyOf(Channels.newInputStream(channel).readNBytes(64), 64));
    if (magic != FileMagic.OOXML) {
      throw new LoadException(input.name() + (channel.size() == 0 ? " is empty" : mistaken(magic)));
    }
    Workbook book = null;
    try {
      book = new Workbook(new Parts(channel, input.limits()), input.limits());
      book.readOutline();
      return book;
    } catch (IOException
        | InvalidFormatException
        | OpenXML4JRuntimeException
        | IllegalArgumentException e) {
      IOUtils.closeQuietly(book);
      String reason = book == null ? "it is cut short or damaged" : e.getMessage();
      throw new LoadException(input.name() + " cannot be read as a workbook: " + reason, e);
    }
  }

  private static String mistaken(FileMagic magic) {
    return switch (magic) {
      case OLE2, BIFF2, BIFF3, BIFF4 ->
          " is an old .xls workbook, or has a password; open it in a spreadsheet program and save it as .xlsx without one";
      default -> " is not an .xlsx workbook; if it is text, set `format` on its connector";
    };
  }

  private void readOutline() throws IOException, InvalidFormatException {
    OPCPackage archive = OPCPackage.open(parts, OPCComplianceFlags.disableAll());
    PackagePart main = null;
    for (PackageRelationship link : archive.getRelationships()) {
      if (isA(link, "officeDocument")) {
        main = archive.getPart(link);
      }
    }
    if (main == null || !main.getContentType().matches(".*(spreadsheet|excel).*\\+xml|.*/xml")) {
      throw new IOException("it is another kind of document; save it as .xlsx");
    }
    readSheetNames(main);
    for (PackageRelationship link : main.getRelationships()) {
      // Some programs name a table of texts that they then leave out.
      PackagePart part =
          isA(link, "styles") || isA(link, "sharedStrings") ? partOf(archive, link) : null;
      if (part == null && isA(link, "styles")) {
        throw new IOException("its formats are missing, so dates cannot be told from numbers");
      }
      if (part != null) {
        try (Xml xml = new Xml(parts.stream(part))) {
          if (isA(link, "styles")) {
            readStyles(xml);
          } else {
            strings.read(xml, limits.recordBytes());
          }
        }
      }
    }
  }

  private static @Nullable PackagePart partOf(OPCPackage archive, PackageRelationship link)
      throws InvalidFormatException {
    return archive.getPart(PackagingURIHelper.createPartName(link.getTargetURI()));
  }

  private static boolean isA(PackageRelationship link, String kind) {
    return link.getRelationshipType().endsWith("/" + kind);
  }

  private void readSheetNames(PackagePart main) throws IOException, InvalidFormatException {
    try (Xml xml = new Xml(parts.stream(main))) {
      while (xml.nextElement()) {
        if (xml.is("workbookPr") && xml.depth() == 2) {
          from1904 = xml.attribute("date1904").matches("1|true");
        } else if (xml.is("calcPr")) {
          // XlsxWriter's id. Other writers ask for the same although they have calculated.
          awaitsCalculation =
              xml.attribute("fullCalcOnLoad").matches("1|true")
                  && xml.attribute("calcId").equals("124519");
        } else if (xml.is("sheet")) {
          String name = Xml.unescaped(xml.attribute("name"));
          PackageRelationship link = main.getRelationship(xml.attribute("id"));
          if (link == null) {
            throw new IOException("its sheet `" + Printable.line(name) + "` is missing");
          }
          if (isA(link, "worksheet")) {
            boolean hidden = xml.attribute("state").matches("hidden|veryHidden");
            sheets.put(new SheetFormat.Sheet(name, hidden), main.getRelatedPart(link));
            requireFew(sheets.size());
          }
        }
      }
    }
  }

  private void readStyles(Xml xml) throws IOException {
    Map<Integer, NumberStyle> formats = new HashMap<>();
    while (xml.nextElement()) {
      // Conditional formats have `numFmt` elements too, and named styles `xf`.
      if (xml.is("numFmts") || xml.is("cellXfs")) {
        int depth = xml.depth();
        while (xml.nextWithin(depth)) {
          if (xml.is("numFmt")) {
            formats.put(formatId(xml), NumberStyle.of(xml.attribute("formatCode")));
          } else if (xml.is("xf")) {
            styles.add(formats.computeIfAbsent(formatId(xml), NumberStyle::builtIn));
          }
          requireFew(formats.size() + styles.size());
        }
      }
    }
  }

  private static int formatId(Xml xml) {
    return Integer.parseInt("0" + xml.attribute("numFmtId"));
  }

  private static void requireFew(int count) throws IOException {
    if (count > MOST_LISTED) {
      throw new IOException("it lists more sheets or formats than a workbook can have");
    }
  }

  @Override
  public List<SheetFormat.Sheet> sheets() {
    return List.copyOf(sheets.keySet());
  }

  @Override
  public SheetFormat.Rows rows(SheetFormat.Sheet sheet) throws IOException {
    IOSupplier<Xml> part = () -> new Xml(parts.stream(requireNonNull(sheets.get(sheet))));
    MergedCells cells = merged.computeIfAbsent(sheet, absent -> new MergedCells(part));
    TotalRows totals = new TotalRows(parts, requireNonNull(sheets.get(sheet)));
    return new SheetRows(this, sheet.name(), part.get(), cells.new Walk(), totals, limits);
  }

  NumberStyle style(int index) {
    return index >= 0 && index < styles.size() ? styles.get(index) : NumberStyle.GENERAL;
  }

  String text(int index) throws IOException {
    return strings.get(index);
  }

  /** Whether its writer has left the formulas to the program that opens it. */
  boolean awaitsCalculation() {
    return awaitsCalculation;
  }

  boolean countsFrom1904() {
    return from1904;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(strings, parts);
  }
}
