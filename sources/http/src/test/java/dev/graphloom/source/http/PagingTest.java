package dev.graphloom.source.http;

import static dev.graphloom.source.http.LocalApi.Reply.json;
import static dev.graphloom.source.http.LocalApi.things;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.LoadException;
import dev.graphloom.source.http.LocalApi.Reply;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.testkit.Reading;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {
  private static final String DETECT = "response: {auto_detect: true}";

  private final LocalApi api = new LocalApi();

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void withoutPagingThereIsOneRequest() {
    api.answers(json("[{'id':1,'origin':'own'},7,{'id':2}]"));
    Reading reading =
        api.read(
            "method: post, params: {q: a&b, n: [1, 007], none: null}, headers: {X-Team: red}, row_annotations: {origin: api}");

    assertThat(reading.json())
        .containsExactly("{'id':1,'origin':'own'}", "{'id':2,'origin':'api'}");
    assertThat(reading.rejects()).map(Reading.Rejected::line).containsExactly(2L);
    assertThat(api.targets()).containsExactly("/v1/things?q=a%26b&n=1&n=007");
    assertThat(api.asked.get(0).header("X-Team")).isEqualTo("red");
    assertThat(api.asked.get(0).exchange().getRequestMethod()).isEqualTo("POST");
  }

  /** Seven records, of which the server gives three at a time whatever is asked. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ~~                                                                  | LIST
      request: {strategy: page}                                           | LIST
      response: {records_path: a.0.b, total_count_path: n}                | {'a':[{'b':LIST}],'n':7}
      request: {strategy: page}, response: {auto_detect: true}            | {'count':7,'results':LIST}
      response: {auto_detect: true}                                       | {'count':SIZE,'items':LIST}
      response: {auto_detect: true}                                       | {'count':SIZE,'total':7,'skip':FROM,'people':LIST}
      response: {auto_detect: true}                                       | {'hasMore':MORE,'rows':LIST}
      response: {auto_detect: true}                                       | {'next_offset':NEXT,'data':LIST}
      response: {records_path: data, next_offset_path: mistyped}          | {'next_offset':NEXT,'data':LIST}
      response: {records_path: data, has_more_path: mistyped}             | {'has_more':MORE,'data':LIST}
      request: {strategy: cursor}, response: {auto_detect: true}          | {'next_cursor':NEXT,'data':LIST}
      request: {strategy: cursor}, response: {auto_detect: true}          | {'cursor':TO,'data':LIST}
      request: {strategy: cursor}, response: {auto_detect: true}          | {'total':3,'next_cursor':NEXT,'data':LIST}
      request: {strategy: link}, response: {records_path: value, next_url_path: '@odata.nextLink'} | {'value':LIST,'@odata.nextLink':LINK}
      """)
  void aServerThatCapsItsPagesIsReadToTheEnd(String pagination, String shape) {
    api.answers(
        request -> {
          int from =
              Math.min(
                  7,
                  request.number("offset")
                      + request.number("cursor")
                      + 3 * Math.max(0, request.number("page") - 1));
          int to = Math.min(7, from + 3);
          return json(
              shape
                  .replace("LIST", things(from, to))
                  .replace("SIZE", "" + (to - from))
                  .replace("FROM", "" + from)
                  .replace("TO", "" + to)
                  .replace("MORE", "" + (to < 7))
                  .replace("NEXT", to < 7 ? "" + to : "null")
                  .replace("LINK", to < 7 ? "'?offset=" + to + "'" : "null"));
        });
    assertThat(api.read("pagination: {" + pagination + "}").json().toString())
        .isEqualTo(things(0, 7));
  }

  @Test
  void parametersAreNamedCarriedAndLeftOut() {
    api.answers(
        json("{'d':%s,'scroll':'s 1','at':'noon','more':true}", things(5, 7)),
        json("{'d':%s,'at':'one','more':false}", things(7, 8)));
    Reading reading =
        api.read(
            "pagination: {recheck: false, request: {offset_param: from, initial_offset: 5, limit_param: null, carry_params: {s: scroll}},"
                + " response: {records_path: d, has_more_path: more, batch_metadata_paths: {seen: at}}}");

    assertThat(api.targets()).containsExactly("/v1/things?from=5", "/v1/things?from=7&s=s%201");
    assertThat(reading.json())
        .containsExactly(
            "{'id':5,'seen':'noon'}", "{'id':6,'seen':'noon'}", "{'id':7,'seen':'one'}");
  }

  @Test
  void theLinkHeaderIsFollowedWithTheSecret() {
    api.answers(
        json(things(0, 2))
            .with(
                "Link",
                "<http://127.0.0.1:1/a,b>; rel=\"prev\", </v2/t?after=a,1>; rel=\"last next\""),
        json(things(2, 3)));

    assertThat(
            api.read("params: {sig: '${token}'}, pagination: {request: {strategy: link}}")
                .records())
        .hasSize(3);
    assertThat(api.targets()).last().isEqualTo("/v2/t?after=a,1&sig=a%20secret%2Fparameter");
  }

  @Test
  void signsThatMeanSomethingElseCanBeLivedWith() {
    api.answers(
        request ->
            request.number("offset") == 0
                ? json("{'total':99,'errors':%s}", things(0, 2))
                : json("{'total':99,'errors':null,'message':'OK'}"));

    assertThat(
            api.read("pagination: {response: {records_path: errors, total_count_path: none}}")
                .records())
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "200, X-WP-Total, 9, total of 9",
    "206, Content-Range, 0-1/9, total of 9",
    "206, Content-Range, bytes 0-1/2, answers 206",
    "200, X-Total-Pages, 2, more pages follow",
    "200, X-Next-Page, 2, more pages follow",
    "200, x-ms-continuation, x, more pages follow"
  })
  void aHeaderMayShowThatThereIsMore(int status, String header, String value, String message) {
    api.answers(json(things(0, 2)).as(status).with(header, value));
    assertThatThrownBy(() -> api.read("method: GET")).hasMessageContaining(message);
  }

  @Test
  void signsAreReadBesideNestedRecordsUnlessTheManifestDeniesThem() {
    api.answers(json("{'hits':{'total':{'value':9},'more':true,'hits':%s}}", things(0, 2)));
    String keys =
        "pagination: {request: {strategy: single}, response: {records_path: hits.hits%s}}";

    assertThatThrownBy(() -> api.read(keys.formatted(""))).hasMessageContaining("`hits.more`");
    assertThatThrownBy(() -> api.read(keys.formatted(", has_more_path: none")))
        .hasMessageContaining("`hits.total.value` is 9");
    assertThat(api.read(keys.formatted(", has_more_path: none, total_count_path: none")).records())
        .hasSize(2);
  }

  @Test
  void aPagePastAnUnnamedTotalMayBeRefused() {
    api.answers(
        json("{'meta':{'total':3},'data':%s}", things(0, 2)),
        json("{'meta':{'total':3},'data':%s}", things(2, 3)),
        Reply.status(404));
    assertThat(api.read("pagination: {recheck: false, " + DETECT + "}").records()).hasSize(3);
  }

  @Test
  void theCursorMayBeInTheLastRecordWhichMustThenHaveIt() {
    String keys =
        "pagination: {request: {strategy: cursor, limit_param: null}, response: {cursor_path: -1.id}}";
    api.answers(json(things(0, 3)), json(things(3, 5)), json("[]"));
    assertThat(api.read(keys).records()).hasSize(5);
    assertThat(api.targets())
        .containsExactly("/v1/things", "/v1/things?cursor=2", "/v1/things?cursor=4");

    api.answers(json(things(0, 3)), json("[{'id':3},{'name':'x'}]"));
    assertThatThrownBy(() -> api.read(keys)).hasMessageContaining("the last record has nothing");
  }

  @Test
  void aCountThatMayBeThePagesIsPutToTheServer() {
    api.answers(
        request ->
            request.number("page") == 1
                ? json("{'count':2,'results':%s}", things(0, 2))
                : Reply.status(404));

    assertThat(api.read("pagination: {request: {strategy: page}, " + DETECT + "}").records())
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      cursor | {'data':A,'cursor':'x'}         | {'data':B,'cursor':'x'}      | repeats a cursor
      offset | {'data':A}                      | {'data':A}                   | repeats an earlier page
      offset | {'data':A,'total':9}            | {'data':[],'total':9}        | ends after 2 records, and the server states a total of 9
      cursor | {'data':A,'total':9,'cursor':1} | {'data':B,'total':9}         | ends after 4 records
      offset | {'data':A,'total':9,'has_more':false} | {}                     | ends after 2 records
      page   | {'data':A,'total':5}            | {'data':B,'total':4}         | its total went from 5 to 4
      offset | {'data':A,'offset':0}           | {'data':B,'offset':0}        | starts at offset 0
      offset | {'data':A,'has_more':true}      | {'data':[],'has_more':true}  | repeats an offset
      cursor | {'data':A,'has_more':true}      | {}                           | more follows, and not where
      cursor | {'data':A,'meta':{'nextToken':'x'}} | {}                       | `meta.nextToken`
      single | {'data':A,'links':{'next':{'href':'x'}}} | {}                  | set `pagination`
      offset | {'data':A}                      | {'message':'slow down'}      | no list at the `records_path` data
      offset | {'data':A}                      | {'data':null,'errors':['x']} | reports an error
      offset | {'data':A}                      | {'data':null,'message':'slow down'} | no list at the `records_path` data
      offset | {'data':A,'success':true}       | {'data':[],'success':false}  | `success` is false
      offset | {'data':A,'errors':[{'m':'partial'}]} | {'data':[]}            | reports an error
      offset | {'data':A,'meta':{'total':9}}   | {'data':[]}                  | its `meta.total` is 9
      single | {'data':A,'totalSize':9}        | {}                           | its `totalSize` is 9
      link   | {'data':A,'nextRecordsUrl':'/2'} | {}                          | `nextRecordsUrl`
      cursor | {'data':A,'paging':{'after':'x'}} | {}                         | `paging.after`
      single | {'data':A,'meta':{'total_pages':3}} | {}                       | `meta.total_pages`
      single | {'data':A,'isLast':false}       | {}                           | `isLast`
      single | {'data':A,'offset':'itr/rec2'}  | {}                           | `offset`
      single | {'data':A,'metadata':{'continue':'x'}} | {}                    | `metadata.continue`
      single | {'data':A,'exceededTransferLimit':true} | {}                   | `exceededTransferLimit`
      single | {'data':A,'totalResults':'9'}   | {}                           | its `totalResults` is 9
      offset | {'data':A}                      | <html>Sign in</html>         | not valid JSON
      """)
  void whatMayBeAPartNeverPassesForTheWhole(
      String strategy, String first, String then, String message) {
    api.answers(
        json(first.replace(":A", ":" + things(0, 2))),
        json(then.replace(":A", ":" + things(0, 2)).replace(":B", ":" + things(2, 4))));

    assertThatThrownBy(
            () -> api.read("pagination: {request: {strategy: " + strategy + "}, " + DETECT + "}"))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("/things of the API `api`", message);
  }

  /** After the first page one record goes and another comes, so the total is no help. */
  @ParameterizedTest
  @ValueSource(strings = {"offset", "page", "link"})
  void aListingThatShiftsFails(String strategy) {
    api.answers(
        request -> {
          int from = request.number("offset") + 3 * Math.max(0, request.number("page") - 1);
          int shift = request.turn() == 0 ? 0 : 1;
          Reply page = json("{'total':6,'data':%s}", things(from + shift, from + shift + 3));
          return from == 0 ? page.with("Link", "<?per_page=3&page=2>; rel=next") : page;
        });

    assertThatThrownBy(
            () -> api.read("pagination: {request: {strategy: " + strategy + "}, " + DETECT + "}"))
        .isInstanceOf(ChangeLog.Unavailable.class)
        .hasMessageContaining("changed while it was read");
  }

  @Test
  void anUnsteadyOrderFailsAndAChangedFieldDoesNot() {
    api.answers(
        request ->
            json(
                "{'total':4,'data':%s}",
                request.number("offset") == 0 ? things(0, 2) : things(1, 3)));
    assertThatThrownBy(() -> api.read("pagination: {" + DETECT + "}"))
        .hasMessageContaining("on two pages");

    api.answers(
        request ->
            json(
                "{'total':4,'data':[{'no':%d,'views':%3$d},{'no':%d,'views':%3$d}]}",
                request.number("offset"), request.number("offset") + 1, request.turn()));
    assertThat(api.read("pagination: {key: 'no', " + DETECT + "}").records()).hasSize(4);
  }
}
