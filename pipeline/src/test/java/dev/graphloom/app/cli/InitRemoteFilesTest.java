package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.sources.Buckets;
import dev.graphloom.app.sources.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drafts from files in a bucket or on the web, and loads each draft as it is. */
@Tag("slow")
class InitRemoteFilesTest {
  private static final String[] SHOP = {"Customer 3", "Order 3", "Order-BUYER->Customer 3"};

  @TempDir Path folder;

  private static Buckets bucket() throws IOException {
    return Buckets.create()
        .put("in/customers.csv", Shop.CUSTOMERS)
        .put("in/orders.jsonl", Shop.ORDERS)
        .put("in/_SUCCESS", "");
  }

  @Test
  void aFolderInABucketIsNamedInFull() throws IOException {
    Buckets bucket = bucket();

    Drafted shop = Drafted.from(new Shop(folder), bucket.location("in/"));

    assertThat(shop.census()).containsExactlyInAnyOrder(SHOP);
    assertThat(shop.manifest()).contains(bucket.location("in/orders.jsonl"));
  }

  @Test
  void aDraftInABucketNamesItsNeighboursBriefly() throws IOException {
    Buckets bucket = bucket();
    String local = Shop.in(folder).path("customers.csv");
    String orders = bucket.location("in/orders.jsonl");

    Drafted shop = Drafted.from(new Shop(bucket.path("in")), local, orders);

    assertThat(shop.census()).containsExactlyInAnyOrder(SHOP);
    assertThat(shop.manifest()).contains("orders: orders.jsonl");
    assertThat(
            Shop.run("init", bucket.location("in"), "--force", "--output", orders).exits(2).err())
        .contains("among the input");
    assertThat(Shop.run("init", bucket.location("absent.csv")).exits(2).err()).contains("no file");
  }

  @Test
  void anAddressIsAFileByItsNameOrAFormat() throws IOException {
    try (WebServer web = new WebServer().put("/big customers.csv", Shop.CUSTOMERS)) {
      String named = web.address("/big%20customers.csv?v=3");
      String unnamed = web.put("/customers", Shop.CUSTOMERS).address("/customers?format=csv");

      assertThat(Drafted.from(new Shop(folder.resolve("a")), named).census())
          .containsExactly("BigCustomer 3");
      assertThat(Drafted.from(new Shop(folder.resolve("b")), unnamed, "--format=csv").census())
          .containsExactly("Customer 3");
      assertThat(web.queries).containsOnly("v=3", "format=csv");
      assertThat(Shop.run("init", unnamed).exits(1).err()).contains("state its --format");
    }
  }

  @Test
  void aSignatureBecomesAParameter() throws IOException {
    String query = "Expires=9&Signature=sesame%2F";
    byte[] book = Files.readAllBytes(Path.of("src/test/resources/stock.xlsx"));
    try (WebServer web = new WebServer().put("/stock.xlsx", book).put("/bad.json", "[{")) {
      String address = web.address("/stock.xlsx?" + query);

      Drafted stock = Drafted.from(new Shop(folder), address, Map.of(), Map.of(), "query", query);

      assertThat(stock.census()).containsExactly("Part 1");
      assertThat(web.queries).containsOnly(query);
      assertThat(stock.manifest())
          .contains("--param query=", "secret: true")
          .doesNotContain("sesame");
      for (String given :
          new String[] {
            address,
            web.address("/bad.json?t=sesame"),
            web.address("/absent.csv?sesame"),
            web.address("/a.csv").replace("//", "//me:sesame@"),
            web.address("/api").replace("//", "//me:sesame@")
          }) {
        Shop.Result result = Shop.run("init", given);
        assertThat(result.out() + result.err()).isNotEmpty().doesNotContain("sesame");
      }
    }
  }
}
