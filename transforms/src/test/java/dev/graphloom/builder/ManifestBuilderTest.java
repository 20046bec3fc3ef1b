package dev.graphloom.builder;

import static dev.graphloom.builder.PropertyType.INT;
import static dev.graphloom.builder.PropertyType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestBuilderTest {
  @TempDir Path folder;

  @Test
  void aBuiltManifestLoadsKeysFiltersListsAndLinkTables() throws IOException {
    Files.writeString(folder.resolve("tags.csv"), "Id;TagName\n1;java\n2;beam\n");
    Files.writeString(
        folder.resolve("users.jsonl"), "{\"Id\": 7, \"no\": \"x\", \"likes\": [1, 2]}\n");
    Files.writeString(
        folder.resolve("posts.csv"),
        "Id,Kind,Owner,Tags,Parent\n10,1,7,java|beam,\n11,2,7,,10\n12,1,8,,\n");
    Files.writeString(folder.resolve("links.csv"), "Post,Related,LinkTypeId\n10,12,3\n");
    Source posts = Source.files("posts.csv");
    Manifest manifest =
        ManifestBuilder.named("questions: \"and\" answers")
            .vertex(
                "Tag",
                Source.files("tags.csv").with("separator", ";"),
                tag -> tag.identity("id", INT, "Id").property("TagName"))
            .vertex(
                "User",
                Source.files("users.jsonl"),
                user ->
                    user.identity("Id", INT)
                        .property("no")
                        .edgeTo("LIKES", Reference.to("Tag", "likes").each()))
            .vertex(
                "Question",
                posts,
                question ->
                    question
                        .filter("Kind", "1")
                        .identity("Id", INT)
                        .edgeFrom("ASKED", Reference.to("User", "Owner"))
                        .edgeTo("TAGGED", Reference.to("Tag", "Tags").split("|").by("TagName")))
            .vertex(
                "Answer",
                posts,
                answer ->
                    answer
                        .filter("Kind", "2")
                        .filter("Owner", "7")
                        .edgeTo("ANSWERS", Reference.to("Question", "Parent")))
            .edge(
                "LINKS",
                Source.files("links.csv"),
                Reference.to("Question", "Post"),
                Reference.to("Question", "Related"),
                link -> link.property("kind", INT, "LinkTypeId"))
            .build();

    Ledger ledger = load(manifest);

    assertThat(manifest.resources())
        .containsExactly("tags.csv", "users.jsonl", "posts.csv", "links.csv");
    assertThat(manifest.warnings()).isEmpty();
    assertThat(ledger.vertices())
        .extracting(type -> type.type() + " " + type.written())
        .containsExactly("Tag 2", "User 1", "Question 2", "Answer 1");
    assertThat(ledger.edges())
        .extracting(type -> type.type() + " " + type.written())
        .containsExactly(
            "User -LIKES-> Tag 2",
            "User -ASKED-> Question 1",
            "Question -TAGGED-> Tag 2",
            "Answer -ANSWERS-> Question 1",
            "Question -LINKS-> Question 1");
    assertThat(folder.resolve("out/vertices-00000.jsonl"))
        .content()
        .contains("\"no\":\"x\"", "\"id\":2");
    assertThat(folder.resolve("out/edges-00000.jsonl")).content().contains("{\"kind\":3}");
  }

  @Test
  void aManifestMayHaveNoEdges() {
    Manifest manifest =
        ManifestBuilder.named("tags")
            .vertex("Tag", Source.table("tags"), tag -> tag.identity("id", INT))
            .build();

    assertThat(manifest.text()).contains("table_name: tags");
  }

  @Test
  void aVertexWithoutAnIdentityIsFoundByAProperty() throws IOException {
    Files.writeString(folder.resolve("notes.csv"), "title,about\na,\nb,a\n");
    Manifest manifest =
        ManifestBuilder.named("notes")
            .vertex(
                "Note",
                Source.files("notes.csv"),
                note ->
                    note.property("title")
                        .edgeTo("ABOUT", Reference.to("Note", "about").by("title")))
            .build();

    Ledger ledger = load(manifest);

    assertThat(ledger.verticesWritten()).isEqualTo(2);
    assertThat(ledger.edgesWritten()).isEqualTo(1);
  }

  @Test
  void aFilterMayHaveNoValues() {
    Manifest manifest =
        ManifestBuilder.named("tags")
            .vertex("Tag", Source.table("tags"), tag -> tag.identity("id", INT).filter("kind"))
            .build();

    assertThat(manifest.text()).contains("value: []");
  }

  @Test
  void mistakesAreNamed() {
    Source tags = Source.files("tags.csv");

    assertThatIllegalArgumentException()
        .isThrownBy(
            ManifestBuilder.named("tags")
                    .vertex(
                        "Tag",
                        tags,
                        tag ->
                            tag.identity("id", INT).edgeTo("UNDER", Reference.to("Tags", "parent")))
                ::build)
        .withMessageContaining("`Tag`");
    assertThatIllegalArgumentException()
        .isThrownBy(
            ManifestBuilder.named("tags")
                    .vertex("Tag", tags, tag -> tag.identity("id", INT))
                    .vertex("Tag", Source.files("more.csv"), tag -> tag.identity("id", STRING))
                ::build)
        .withMessageContaining("both INT and STRING");
  }

  private Ledger load(Manifest manifest) {
    return Graphloom.load(manifest)
        .withData(folder.toString())
        .withRunFolder(folder.resolve("run"))
        .to("jsonl:" + folder.resolve("out"))
        .run();
  }
}
