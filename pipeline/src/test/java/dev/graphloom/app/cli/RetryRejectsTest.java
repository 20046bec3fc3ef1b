package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetryRejectsTest {
  private static final String REJECTS = "run/rejects.jsonl";

  @TempDir Path folder;
  private Shop shop;

  /** A row with a surplus cell, a broken line, and a value that does not convert. */
  @BeforeEach
  void loadDamagedInput() {
    shop =
        Shop.in(folder)
            .with("customers.csv", "id,name\n1,Ada\n2,Ben,!\n3,Cy\n2,Benjamin\n")
            .edit("orders.jsonl", "10}", "10,,}")
            .edit("orders.jsonl", "30}", "\"thirty\"}");
    shop.load().exits(3);
  }

  @Test
  void eachBadRecordIsListedAloneWithItsPlaceAndReason() throws IOException {
    List<String> places = new ArrayList<>();
    for (String line : shop.text(REJECTS).lines().toList()) {
      Struct reject = (Struct) Json.parse(line, 10);
      assertThat(reject.get("reason").asText()).isNotBlank();
      places.add(
          reject.get("resource").asText()
              + " "
              + reject.get("file").asText()
              + ":"
              + reject.get("line").asText());
    }

    assertThat(places)
        .containsExactly(
            "customers customers.csv:3", "orders orders.jsonl:1", "orders orders.jsonl:3");
    assertThat(shop.report("run").verticesWritten()).isEqualTo(4);
  }

  @Test
  void mendedRecordsTakeTheirOldPlacesOverSeveralRetries() {
    Shop clean = Shop.in(folder.resolve("clean")).edit("customers.csv", "3,Cy", "3,Cy\n2,Benjamin");
    clean.load().exits(0);

    shop.edit(REJECTS, "2,Ben,!", "2,Ben").edit(REJECTS, "10,,}", "10}");
    shop.retry("run", "second").exits(3);
    assertThat(shop.report("second").recordsRejected()).isEqualTo(1);
    shop.edit("second/rejects.jsonl", "\"total\":\"thirty\"", "\"total\":30");
    shop.retry("second", "third").exits(0);

    assertThat(shop.graph()).isEqualTo(clean.graph());
  }

  @Test
  void aRejectsFileMayComeBackFromAnEditorIndentedWithAMarkAndCrlf() {
    String mended = shop.text(REJECTS).replace("\"total\":\"thirty\"", "\"total\":30");
    shop.with(
        REJECTS,
        "\uFEFF" + mended.replace(",\"record\":", ",\n  \"record\": ").replace("\n", "\r\n"));

    shop.retry("run", "run").exits(3);

    assertThat(shop.report("run").recordsRejected()).isEqualTo(2);
  }

  @Test
  void aNullRecordIsLeftOut() {
    shop.with(REJECTS, shop.text(REJECTS).replaceAll("\"record\":.*", "\"record\":null}"));
    List<String> before = shop.graph();

    shop.retry("run", "second").exits(0);

    assertThat(shop.graph()).isEqualTo(before);
  }

  @Test
  void mendsAreNeitherOverwrittenNorAppliedToAChangedFile() {
    shop.edit(REJECTS, "10,,}", "10}");

    assertThat(shop.load().exits(2).err()).contains("holds mended rejects");
    shop.with("orders.jsonl", "{\"number\": \"new\"}\n" + shop.text("orders.jsonl"));
    assertThat(shop.retry("run", "second").exits(2).err()).contains("orders.jsonl has changed");
  }

  @Test
  void aSlipInTheRejectsFileIsNamedByLine() {
    shop.edit(REJECTS, "\"total\":\"thirty\"", "\"total\":thirty");

    assertThat(shop.retry("run", "second").exits(2).err())
        .contains("rejects.jsonl:3 is not valid JSON");
  }
}
