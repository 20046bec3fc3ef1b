package dev.graphloom.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drafts from workbooks, Avro and RDF files, and loads each draft as it is. */
class InitFormatsTest {
  static final String PREFIXES =
      "@prefix : <http://example.org/ns#> . @prefix p: <http://example.org/people/> .\n";

  static final String STAFF =
      PREFIXES
          + """
          p:ann a :Person ; :name "Ann" ; :age 41 ; :knows p:bo, p:cy ; :worksFor :acme ; :page <http://else.org/a> .
          p:bo a :Person ; :name "Bo" ; :knows p:ann ; :likes :acme, p:cy .
          p:cy a :Person ; :name "Cy" .
          :acme a :Company ; :name "Acme" .
          """;

  static final String[] STAFF_CENSUS = {
    "Person 3",
    "Company 1",
    "Person-KNOWS->Person 3",
    "Person-WORKS_FOR->Company 1",
    "Person-LIKES->Company 1",
    "Person-LIKES->Person 1"
  };

  private static final String OFFICE = "http://schemas.openxmlformats.org/";
  private static final String LINKS = OFFICE + "officeDocument/2006/relationships";

  private static final String TYPES =
      "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
          + "<Default Extension='xml' ContentType='application/xml'/>";

  @TempDir Path folder;

  @Test
  void eachVisibleSheetWithCellsIsASource() throws IOException {
    workbook(
        "shop.xlsx",
        "Customers",
        "Our customers\nid,name\n1,Ada\n2,Ben",
        "Order lines",
        "id,customer_id,total\n7,1,2.5\n8,1,4\n9,2,1",
        "hidden",
        "id,rate\n1,2",
        "Sheet4",
        "");
    workbook("depots.xlsx", "Sheet1", "id,town\n1,Ulm");

    Drafted shop = Drafted.of(folder, "~$shop.xlsx", "Excel's lock");

    assertThat(shop.census())
        .containsExactlyInAnyOrder(
            "Customer 2", "OrderLine 3", "Depot 1", "OrderLine-CUSTOMER->Customer 3");
    assertThat(shop.manifest()).contains("order_lines: {path: shop.xlsx, sheet: \"Order lines\"}");
  }

  @Test
  void saysWhatToDoWithAnOldWorkbook() {
    Shop shop = new Shop(folder).with("old.xls", "");

    assertThat(Shop.run("init", shop.path("old.xls")).exits(2).err()).contains("save it as .xlsx");
  }

  @Test
  void avroKeepsItsTypes() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "R", "fields": [{"name": "id", "type": "long"},
                 {"name": "parent_id", "type": ["null", "long"]},
                 {"name": "made", "type": {"type": "int", "logicalType": "date"}}]}""");
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.create(schema, folder.resolve("parts.avro").toFile());
      for (long id = 1; id <= 3; id++) {
        GenericRecordBuilder part = new GenericRecordBuilder(schema).set("id", id).set("made", 1);
        writer.append(part.set("parent_id", id == 1 ? null : 1L).build());
      }
    }

    Drafted parts = Drafted.of(folder);

    assertThat(parts.census()).containsExactlyInAnyOrder("Part 3", "Part-PARENT->Part 2");
    assertThat(parts.manifest()).contains("made: DATE");
    assertThat(parts.properties("Part")).contains("{'id':1,'made':'1970-01-02'}");
  }

  @Test
  void eachClassIsASourceAndItsIrisAreEdges() throws IOException {
    Drafted staff = Drafted.of(folder, "staff.ttl", STAFF);

    assertThat(staff.census()).containsExactlyInAnyOrder(STAFF_CENSUS);
    assertThat(staff.properties("Person").get(0))
        .contains(
            "'_uri':'http://example.org/people/ann'", "'age':41", "'page':'http://else.org/a'");
  }

  @Test
  void aClassSpansFilesAndAnEdgeLeadsToTheNarrowest() throws IOException {
    Drafted staff =
        Drafted.of(
            folder,
            "bosses.ttl",
            PREFIXES + "p:ann a :Person, :Boss ; :home [ a :Address ; :town 'Ulm' ] .",
            "others.ttl",
            PREFIXES + "p:bo a :Person ; :reportsTo p:ann .");

    assertThat(staff.census())
        .containsExactlyInAnyOrder(
            "Person 2",
            "Boss 1",
            "Address 1",
            "Person-HOME->Address 1",
            "Boss-HOME->Address 1",
            "Person-REPORTS_TO->Boss 1");
  }

  @Test
  void anIriPastTheSampleIsKnownByItsNamespace() throws IOException {
    StringBuilder people = new StringBuilder(PREFIXES + ":acme a :Company ; :owner p:n9 .");
    for (int i = 0; i < 10; i++) {
      people.append(" p:n").append(i).append(" a :Person .");
    }
    Shop shop = new Shop(folder).with("all.ttl", people.toString());

    assertThat(Drafted.from(shop, shop.path("all.ttl"), "--sample=2").census())
        .containsExactlyInAnyOrder("Company 1", "Person 10", "Company-OWNER->Person 1");
  }

  @Test
  void rdfWithoutAClassIsNamed() {
    Shop shop = Shop.in(folder).with("bare.ttl", PREFIXES + "p:a :n 1 .");

    assertThat(Shop.run("init", shop.path("bare.ttl"), shop.path("customers.csv")).exits(0).err())
        .contains("nothing to load in bare.ttl");
  }

  /** Each sheet's name and its rows in turn. */
  private void workbook(String name, String... sheets) throws IOException {
    StringBuilder listed = new StringBuilder();
    StringBuilder links = new StringBuilder();
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      for (int i = 0; i < sheets.length; i += 2) {
        String state = sheets[i].equals("hidden") ? "hidden" : "visible";
        listed.append(
            "<sheet name='%s' state='%s' r:id='s%s.xml'/>".formatted(sheets[i], state, i));
        links.append(link("worksheet", "s" + i + ".xml"));
        String rows =
            sheets[i + 1]
                .replaceAll("[^,\n]+", "<c t='inlineStr'><is><t>$0</t></is></c>")
                .replaceAll("<c t='inlineStr'><is><t>([\\d.]+)</t></is>", "<c><v>$1</v>")
                .replaceAll(".+", "<row>$0</row>")
                .replace(",", "");
        put(zip, "xl/s" + i + ".xml", "worksheet", "<sheetData>" + rows + "</sheetData>");
      }
      put(
          zip,
          "xl/book.xml",
          "workbook",
          "<sheets xmlns:r='" + LINKS + "'>" + listed + "</sheets>");
      put(zip, "xl/_rels/book.xml.rels", "Relationships", links.toString());
      put(zip, "[Content_Types].xml", "Types", TYPES);
      put(zip, "_rels/.rels", "Relationships", link("officeDocument", "xl/book.xml"));
    }
  }

  private static String link(String kind, String target) {
    return "<Relationship Id='%s' Type='%s/%s' Target='%1$s'/>".formatted(target, LINKS, kind);
  }

  private static void put(ZipOutputStream zip, String name, String root, String content)
      throws IOException {
    String namespace =
        switch (root) {
          case "Relationships" -> "package/2006/relationships";
          case "Types" -> "package/2006/content-types";
          default -> "spreadsheetml/2006/main";
        };
    zip.putNextEntry(new ZipEntry(name));
    zip.write(
        "<%s xmlns='%s'>%s</%1$s>".formatted(root, OFFICE + namespace, content).getBytes(UTF_8));
  }
}
