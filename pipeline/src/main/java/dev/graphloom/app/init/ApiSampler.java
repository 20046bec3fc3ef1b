package dev.graphloom.app.init;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.internal.read.SourceSplit;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.source.http.Glimpse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Samples the first pages of listings of one HTTP API. */
final class ApiSampler implements Sampler {
  @Override
  public boolean takes(String argument, Draft.Options options) {
    return WebAddress.is(argument)
        && options.format() == null
        && !InputFiles.isNamedLikeOne(Disk.path(argument));
  }

  @Override
  public List<Sampled> sample(List<String> arguments, Draft.Options options, Preamble preamble) {
    List<Service> listings =
        arguments.stream().distinct().map(one -> new Service(one, options, preamble)).toList();
    Service api = listings.get(0);
    if (!listings.stream().allMatch(listing -> listing.base.equals(api.base))) {
      throw new UsageException("give the addresses of one API at a time");
    }
    // A base that the user has set may hold a secret.
    String value = api.configured ? "" : "=" + api.base;
    preamble.note("A load reads " + Service.BASE_URL + value + "; " + Service.LOGIN);
    List<Sampled> sources = new ArrayList<>();
    for (Service listing : listings) {
      try {
        sources.add(source(listing, preamble));
      } catch (LoadException e) {
        throw listing.explain(e);
      }
    }
    return sources;
  }

  private static Sampled source(Service listing, Preamble preamble) {
    Struct params = listing.query.ofApi(preamble);
    Struct.Builder stated = Struct.builder().put("path", Value.of(listing.path));
    Struct where = (params.isEmpty() ? stated : stated.put("params", params)).build();
    String name =
        Stream.of(Query.decoded(listing.path).split("/"))
            .filter(segment -> segment.matches("(?!v\\d)\\p{L}.*"))
            .reduce("", (earlier, last) -> last);
    Pagination.Guess guess =
        new Pagination(keys -> glimpse(listing, where.toBuilder().putAll(keys).build()), name)
            .guess();
    String shown = listing.path.isEmpty() ? Service.BASE_URL : listing.path;
    Struct guarded = guess.guarded();
    if (guarded != null) {
      preamble.obstacle(
          "The answer of "
              + shown
              + " looks like one page, and no usual way of paging gave a second. Say how it is paged, or remove its `page_size` if that is all.");
    } else if (!guess.turnsPage()) {
      preamble.note(
          "No usual way of paging gave a second page of " + shown + "; check that one is all.");
    }
    Struct keys = where.toBuilder().put("pagination", guess.pagination()).build();
    Sample sample =
        listing
            .newSample()
            .read(sink -> glimpse(listing, keys).read(SourceSplit.output(sink, Limits.DEFAULT)));
    String evidence =
        sample.describe()
            + " at "
            + shown
            + (guess.turnsPage() ? "; the server gave a second page in this way" : "");
    Struct drafted = guarded == null ? keys : keys.toBuilder().put("pagination", guarded).build();
    return Sampled.of(name, drafted, sample, false, evidence);
  }

  private static Glimpse glimpse(Service listing, Struct keys) {
    return new Glimpse(
        new SourceRequest(
            "",
            (Connector.Sourced) listing.compile(keys).connectors().get(0),
            List.of(),
            Optional.empty(),
            "",
            Limits.DEFAULT,
            listing.environment,
            () -> {
              throw new IllegalStateException("a glimpse saves nothing");
            }));
  }
}
