package dev.graphloom.source.http;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.testsupport.Dice;
import dev.graphloom.testsupport.Fuzz;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LinkHeaderTest {
  private static final URI PAGE = URI.create("http://localhost/a/list?page=1");
  private static final List<String> RELATIONS =
      List.of("next", "NEXT", "prev", "last", "next-archive", "nextpage");

  private record Link(String target, List<String> relations) {}

  @Test
  void anyHeaderOfRfc8288GivesItsFirstNextLink() {
    Fuzz.run(
        1_000,
        dice -> {
          List<Link> links =
              dice.upTo(
                  3,
                  () ->
                      new Link(
                          "/" + dice.text(4, List.of("a", "1", ",", ";rel=next", "?b=")),
                          dice.upTo(2, () -> dice.pick(RELATIONS))));
          String header =
              links.stream()
                  .map(link -> written(link, dice))
                  .collect(joining(dice.pick(List.of(",", " , "))));
          assertThat(Addresses.nextIn(dice.shown(header)))
              .isEqualTo(
                  links.stream()
                      .filter(link -> link.relations().stream().anyMatch("next"::equalsIgnoreCase))
                      .map(Link::target)
                      .findFirst());
        });
  }

  @Test
  void neitherATitleNorALongerRelationMisleads() {
    assertThat(
            Addresses.nextIn(
                "</a>; rel=next-archive, </b>; title=\"; rel=next \", </c>; title=\"1 < 2\"; rel=next"))
        .contains("/c");
  }

  @Test
  void aDamagedHeaderLeadsNowhereOrToAnAddressThatTakesParameters() {
    List<String> headers =
        List.of("<?page=2&a%20b=c>; rel=\"next\"", "<http://localhost/b/../c?d#e>;rel=next");
    AtomicLong reached = new AtomicLong();
    Fuzz.run(
        1_000,
        dice -> {
          Optional<URI> next =
              Addresses.nextIn(dice.shown(dice.damage(dice.pick(headers))))
                  .flatMap(link -> Addresses.resolve(PAGE, link))
                  .filter(address -> Addresses.origin(address).equals(Addresses.origin(PAGE)));
          if (next.isPresent()) {
            assertThat(Addresses.with(next.get(), "page", List.of("7")).getRawQuery().split("&"))
                .endsWith("page=7");
            reached.incrementAndGet();
          }
        });
    assertThat(reached).hasPositiveValue();
  }

  private static String written(Link link, Dice dice) {
    String relations = String.join(" ", link.relations());
    List<String> parameters =
        new ArrayList<>(
            dice.upTo(
                2,
                () ->
                    dice.pick(
                        List.of(
                            "crossorigin",
                            "hreflang=en",
                            "title=\""
                                + dice.text(3, List.of("a", "<", ">", ",", "\\\"", "; rel=next "))
                                + "\""))));
    parameters.add(
        dice.pick(List.of("rel=", "REL = "))
            + (link.relations().size() == 1 && dice.oneIn(2) ? relations : '"' + relations + '"'));
    Collections.shuffle(parameters, dice);
    return "<"
        + link.target()
        + ">"
        + parameters.stream().map(one -> dice.pick(List.of(";", " ; ")) + one).collect(joining());
  }
}
