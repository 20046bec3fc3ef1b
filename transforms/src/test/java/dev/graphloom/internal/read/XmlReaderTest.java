package dev.graphloom.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Annotations;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.RecordCodec;
import dev.graphloom.internal.convert.Conversions;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlReaderTest {
  @TempDir Path folder;

  private Reading read(String content, String... keys) throws IOException {
    return Reading.file(folder, "a.xml", content, keys);
  }

  @Test
  void attributesAndChildrenAreFields() throws IOException {
    Reading reading =
        read(
            """
        \uFEFF<?xml version="1.0"?>
        <all xmlns="urn:x">
          <row id="1" name="a&amp;b"/>
          <!-- between -->
          <row id="2">
            <tag>x</tag><tag><![CDATA[<y>]]></tag><none/>
            <price unit="EUR"> 5 </price>
          </row>
        </all>
        """);
    assertThat(reading.json())
        .containsExactly(
            "{'id':'1','name':'a&b'}",
            "{'id':'2','tag':['x','<y>'],'none':null,'price':{'unit':'EUR','_text':'5'}}");
    assertThat(reading.lines).containsExactly(3L, 5L);
  }

  @Test
  void theRecordElementIsFoundAtAnyDepthOrBelowItsParents() throws IOException {
    String library =
        "<lib><authors><x:author id='1'/></authors><book><author ref='1'/></book></lib>";
    assertThat(read(library, "element: author").json())
        .containsExactly("{'id':'1'}", "{'ref':'1'}");
    assertThat(read(library, "element: authors/author").json()).containsExactly("{'id':'1'}");
  }

  @Test
  void aMistypedElementFails() throws IOException {
    assertThatThrownBy(() -> read("<all><row id='1'/></all>", "element: Rows"))
        .hasMessageContaining("the closest is `row`");
    assertThat(read("<feed><title>Nothing new</title></feed>", "element: entry").notes).hasSize(1);
    assertThat(read("<all/>", "element: row").records).isEmpty();
  }

  @Test
  void entitiesOfTheInternalSubsetAreResolved() throws IOException {
    Reading reading =
        read(
            """
            <!DOCTYPE all [
              <!-- it's ] a comment -->
              <!ENTITY ouml "&#246;"> <!ENTITY ouml "second"> <!ENTITY none "">
              <!ENTITY who "J&ouml;rg &#38;#60;😀&#x1F600;"> <!ENTITY tag "<b>x</b>">
              <!ENTITY row "<row id='3'/>">
              <!ATTLIST row kind CDATA "default">
            ]>
            <all><row id="&ouml;&none;"><name>&who;</name>&tag;</row>
            &row;</all>
            """);

    assertThat(reading.json())
        .containsExactly(
            "{'id':'ö','name':'Jörg <😀😀','b':'x','kind':'default'}",
            "{'id':'3','kind':'default'}");
    assertThat(reading.lines).containsExactly(8L, 9L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"all.dtd", "./all.dtd", "http://127.0.0.1:9/dtd/all.dtd"})
  void soAreThoseOfADtdInTheSameFolder(String address) throws IOException {
    Files.writeString(
        folder.resolve("all.dtd"),
        "<!ENTITY % more SYSTEM 'latin.ent'> %more; <!ENTITY a 'outer'> <!ELEMENT all ANY>");
    Files.write(
        folder.resolve("latin.ent"),
        "<?xml encoding='ISO-8859-1'?><!ENTITY b 'é'>".getBytes(StandardCharsets.ISO_8859_1));

    assertThat(
            read("<!DOCTYPE all SYSTEM '"
                    + address
                    + "' [<!ENTITY a 'inner'>]><all><row id='&a; &b;'/></all>")
                .json())
        .containsExactly("{'id':'inner é'}");
  }

  @Test
  void attributesTakeTheirDefaultsWhichGeneratedIdsDoNotSee() throws IOException {
    Files.writeString(
        folder.resolve("all.dtd"),
        """
        <!ATTLIST row kind CDATA "outer" xmlns CDATA #FIXED "urn:x" note CDATA #IMPLIED>
        <!ATTLIST price unit (EUR|USD) "EUR">
        <!ATTLIST title lang CDATA "en">
        <!ATTLIST by name CDATA #FIXED "anon">
        """);
    String rows =
        "<all><row><price n='2'/><title>T</title><by/></row><row kind='own'/><row>x</row></all>";

    Reading reading =
        read("<!DOCTYPE all SYSTEM 'all.dtd' [<!ATTLIST row kind CDATA 'inner'>]>" + rows);

    assertThat(reading.json())
        .containsExactly(
            "{'price':{'n':'2','unit':'EUR'},'title':'T','by':{'name':'anon'},'kind':'inner'}",
            "{'kind':'own'}",
            "{'_text':'x','kind':'inner'}");
    assertThat(
            reading.records.stream().<Value>map(row -> Annotations.forIds((Struct) row)).toList())
        .isEqualTo(read(rows).records);
  }

  @Test
  void aBrokenDtdThatMayHoldDefaultsFails() {
    assertThatThrownBy(
            () -> read("<!DOCTYPE all [<!ELEMENT> <!ATTLIST row a CDATA 'b'>]><all><row/></all>"))
        .hasMessageContaining("its DTD cannot be read");
  }

  @Test
  void nothingElseIsOpened() throws IOException {
    Path data = Files.createDirectories(folder.resolve("data/below")).getParent();
    String declares = "<!ENTITY e 'outside'>";
    Path above = Files.writeString(folder.resolve("above.dtd"), declares);
    Files.writeString(data.resolve("below/all.dtd"), declares);
    Files.writeString(data.resolve("notes.txt"), declares);
    Files.writeString(data.resolve("text.ent"), "outside");
    Files.createSymbolicLink(data.resolve("link.dtd"), above);
    for (String address :
        List.of(
            "../above.dtd",
            above.toString(),
            above.toUri().toString(),
            "below/all.dtd",
            "notes.txt",
            "link.dtd")) {
      for (String type : List.of("SYSTEM '%s'", "[<!ENTITY %% p SYSTEM '%s'> %%p;]")) {
        assertThatThrownBy(
                () ->
                    Reading.file(
                        data,
                        "a.xml",
                        "<!DOCTYPE all "
                            + type.formatted(address)
                            + ">\n<all><row>&e;</row></all>"))
            .isInstanceOf(LoadException.class)
            .hasMessageContainingAll("line 2", "&e; is not declared", address + " was not opened");
      }
    }
    assertThatThrownBy(
            () ->
                Reading.file(
                    data,
                    "a.xml",
                    "<!DOCTYPE all [<!ENTITY e SYSTEM 'text.ent'>]><all><row>&e;</row></all>"))
        .hasMessageContaining("never opened");
  }

  @Test
  void aDtdWithoutAttributesMattersOnlyToADocumentThatUsesAnEntity() throws IOException {
    Files.writeString(folder.resolve("broken.dtd"), "<!ENTITY");

    for (String dtd : List.of("absent.dtd", "broken.dtd")) {
      assertThat(read("<!DOCTYPE all SYSTEM '" + dtd + "'><all><row id='&lt;'/></all>").json())
          .containsExactly("{'id':'<'}");
    }
    assertThatThrownBy(() -> read("<!DOCTYPE all SYSTEM 'broken.dtd'><all><row id='&e;'/></all>"))
        .hasMessageContaining("its DTD cannot be read");
  }

  @Test
  void entitiesHaveLimits() throws IOException {
    String general = "<!ENTITY e0 ''>";
    String parameters = "<!ENTITY % e0 'ha'>";
    for (int i = 1; i <= 12; i++) {
      general += "<!ENTITY e%d '%s'>".formatted(i, ("&e" + (i - 1) + ";").repeat(10));
      parameters += "<!ENTITY %% e%d '%s'>".formatted(i, ("%e" + (i - 1) + ";").repeat(10));
    }
    Files.writeString(folder.resolve("all.dtd"), parameters);
    String large = "[<!ENTITY e12 '" + "x".repeat(50_000) + "'>]>";
    Map.of(
            "[" + general + "]><all><row>&e12;</row>",
            "--max-record-bytes",
            "SYSTEM 'all.dtd'><all><row>&e12;</row>",
            "its DTD cannot be read",
            "[<!ENTITY a '&b;'><!ENTITY b '&a;'>]><all><row>&a;</row>",
            "refers to itself",
            large + "<all><row>" + "&e12;".repeat(1000) + "</row>",
            "--max-record-bytes",
            large + "<all>" + "<row>&e12;</row>".repeat(1000),
            "100 times as large")
        .forEach(
            (document, message) ->
                assertThatThrownBy(() -> read("<!DOCTYPE all " + document + "</all>"))
                    .isInstanceOf(LoadException.class)
                    .hasMessageContaining(message));

    assertThat(
            read("<!DOCTYPE all [<!ENTITY e 'é'>]><all>"
                    + "<row id='&e;&e;'/>".repeat(60_000)
                    + "</all>")
                .records)
        .hasSize(60_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          STRING | <v>Growth of <i>yeast <b>cells</b></i> in CO<sub>2</sub></v> | "Growth of yeast cells in CO2"
          STRING | <v><i>E. coli</i> <b>K12</b> <i>x</i></v>  | "E. coli K12 x"
          STRING | <v lang='en'> a </v>                       | "a"
          STRING | <v lang='en'/>                             | null
          INT    | <v unit='kg'>5</v>                         | 5
          INT    | <v><b>12</b></v>                           | 12
          INT    | <v><y>2025</y><m>3</m></v>                 | rejected
          LIST   | <v n='1'>a</v><v>b <i>c</i></v>            | ["a","b c"]
          LIST   | <v n='1'>a</v>                             | ["a"]
          LIST   | <v><tag>a</tag><tag>b</tag></v>            | ["a","b"]
          """)
  void aTypeTakesAnElementsText(ValueType type, String element, String json) throws IOException {
    ByteSink handedOn = new ByteSink();
    RecordCodec.PLAIN.write(read("<all><row>" + element + "</row></all>").records.get(0), handedOn);
    Value value = ((Struct) RecordCodec.PLAIN.read(new ByteSource(handedOn.toArray()))).get("v");
    Supplier<Value> typed =
        () ->
            type == ValueType.LIST
                ? Conversions.toList(ValueType.STRING, value, Spelling.USUAL)
                : Conversions.to(type, value, Spelling.USUAL);

    if (json.equals("rejected")) {
      assertThatThrownBy(typed::get).isInstanceOf(Rejection.class);
    } else {
      assertThat(Json.toText(typed.get())).isEqualTo(json);
    }
  }

  @Test
  void mixedTextIsWholeInItsField() throws IOException {
    assertThat(read("<all><row>a <i>b</i> c</row></all>").json())
        .containsExactly("{'i':'b','_text':'a b c'}");
    Files.writeString(
        folder.resolve("a.xml"),
        "<all>" + "<a>x".repeat(50) + "y".repeat(900) + "</a>".repeat(50) + "</all>");
    assertThatThrownBy(
            () -> Reading.of(folder, "path: a.xml", Limits.DEFAULT.withRecordBytes(2000)))
        .hasMessageContainingAll("nested markup", "--max-record-bytes");
  }

  @Test
  void nilGoesByItsNamespace() throws IOException {
    assertThat(
            read("""
                <all xmlns:i="http://www.w3.org/2001/XMLSchema-instance">
                  <row><a i:nil="true"/><b i:nil="false">x</b><c xsi:nil="true"/></row>
                  <row xmlns:i="urn:other" xmlns:xsi="urn:other"><a i:nil="true"/><c xsi:nil="true"/></row>
                  <row><a i:nil="true"/></row>
                </all>
                """)
                .json())
        .containsExactly(
            "{'a':null,'b':'x','c':null}",
            "{'a':{'i:nil':'true'},'c':{'xsi:nil':'true'}}",
            "{'a':null}");
  }

  @ParameterizedTest
  @CsvSource({"windows-1252,129", "Shift_JIS,255", "ISO-8859-7,174", "US-ASCII,233", "UTF-8,233"})
  void aByteThatTheDeclaredEncodingLacksFails(String encoding, int lacked) {
    byte[] content =
        ("<?xml version='1.0' encoding='"
                + encoding
                + "'?>\n<all>\n<row id='"
                + (char) lacked
                + "'/></all>")
            .getBytes(StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> Reading.file(folder, "a.xml", content))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("line 3", "not " + encoding + " text");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32", "windows-1252", "IBM037"})
  void aDeclaredEncodingIsRead(String encoding) throws IOException {
    byte[] content =
        ("<?xml version='1.0' encoding='" + encoding + "'?><all><row id='é'/></all>")
            .getBytes(encoding);

    assertThat(Reading.file(folder, "a.xml", content).json()).containsExactly("{'id':'é'}");
  }

  @Test
  void escapesHaveNoCeiling() throws IOException {
    Reading reading =
        read("<all>" + ("<row name='" + "&lt;&#xA;".repeat(600_000) + "'/>").repeat(2) + "</all>");
    assertThat(reading.records)
        .hasSize(2)
        .containsOnly(Struct.of("name", Value.of("<\n".repeat(600_000))));
  }

  @Test
  void damageAndLimitsFailAndSayWhere() throws IOException {
    assertThatThrownBy(() -> read("<all>\n<row/>\n<row></all>"))
        .hasMessageStartingWith("a.xml, line 3: not valid XML");
    assertThatThrownBy(() -> read("<all>\n<row/>\n")).hasMessageContaining("not valid XML");
    assertThatThrownBy(() -> read("<a>".repeat(100_000))).hasMessageContaining("--max-depth");
    Files.writeString(
        folder.resolve("a.xml"), "<all>\n<row name='" + "x".repeat(500_000) + "'/></all>");
    assertThatThrownBy(() -> Reading.of(folder, "path: a.xml", Limits.DEFAULT.withRecordBytes(100)))
        .hasMessageContainingAll("line 2", "--max-record-bytes");
  }

  @Test
  void theDocumentOrTheConnectorStatesTheEncoding() throws IOException {
    String rows = "<all><row id='é'/></all>";
    byte[] undeclared = rows.getBytes(StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> Reading.file(folder, "a.xml", undeclared))
        .hasMessageContaining("`encoding`");
    assertThat(Reading.file(folder, "a.xml", undeclared, "encoding: ISO-8859-1").json())
        .containsExactly("{'id':'é'}");
    assertThat(
            Reading.file(
                    folder,
                    "a.xml",
                    ("<?xml version='1.0' encoding='ISO-8859-1'?>" + rows)
                        .getBytes(StandardCharsets.ISO_8859_1))
                .json())
        .containsExactly("{'id':'é'}");
  }
}
