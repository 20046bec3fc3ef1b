package dev.graphloom.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void entitiesOfADtdAreNeverExpanded() throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "outside");
    for (String entity : List.of("SYSTEM '" + other.toUri() + "'", "'inside'")) {
      assertThatThrownBy(
              () -> read("<!DOCTYPE all [<!ENTITY e " + entity + ">]><all><row>&e;</row></all>"))
          .isInstanceOf(LoadException.class)
          .hasMessageContaining("entity");
    }
    assertThat(read("<!DOCTYPE all SYSTEM 'absent.dtd'><all><row id='1'/></all>").json())
        .containsExactly("{'id':'1'}");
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
