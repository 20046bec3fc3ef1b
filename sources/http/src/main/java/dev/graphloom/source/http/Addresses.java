package dev.graphloom.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Addresses, which may hold secrets. So no failure here repeats one. */
public final class Addresses {
  private static final Pattern ILLEGAL =
      Pattern.compile("[^-\\w.~:/?@!$&'()*+,;=%]+|%(?!\\p{XDigit}{2})");
  private static final Pattern PARTS = Pattern.compile("(?is)((?:https?:)?//[^/?#]*)?([^#]*).*");
  private static final String QUOTED = "\"(?:[^\"\\\\]|\\\\.)*+\"";
  private static final Pattern LINK = Pattern.compile("<([^<>]*+)>((?:[^\"<]|" + QUOTED + ")*+)");
  private static final Pattern PARAMETER =
      Pattern.compile(";\\s*+([^\\s;=]++)\\s*+=\\s*+(" + QUOTED + "|[^\\s;,]*+)");

  private Addresses() {}

  /** An http or https address without a password; {@code what} names it in a failure. */
  public static URI base(String text, String what) {
    URI address = parse(text).orElse(null);
    if (address == null
        || !String.valueOf(address.getScheme()).matches("(?i)https?")
        || address.getRawAuthority() == null) {
      throw new LoadException(what + " must be an address that starts with http:// or https://");
    }
    if (address.getRawAuthority().contains("@")) {
      throw new LoadException(
          what
              + " must hold no password; set the variables USERNAME and PASSWORD of its `conn_proxy`");
    }
    return address;
  }

  /** As browsers do, it escapes what people and servers leave unescaped. */
  private static Optional<URI> parse(String text) {
    Matcher parts = PARTS.matcher(text.strip());
    try {
      return parts.matches()
          ? Optional.of(
              new URI(
                  Objects.toString(parts.group(1), "")
                      + ILLEGAL.matcher(parts.group(2)).replaceAll(found -> encode(found.group()))))
          : Optional.empty();
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  /** The base, one slash and the path, with the queries of both. */
  static URI join(URI base, String path) {
    String[] own = path.split("\\?", 2);
    String query =
        Stream.concat(Stream.ofNullable(base.getRawQuery()), Stream.of(own).skip(1))
            .collect(Collectors.joining("&"));
    String start = withoutQuery(base);
    return base(
        (own[0].isEmpty()
                ? start
                : start.replaceFirst("/+$", "") + "/" + own[0].replaceFirst("^/+", ""))
            + (query.isEmpty() ? "" : "?" + query),
        "`path`");
  }

  /** Where a link on a page leads; empty if it is no address. */
  static Optional<URI> resolve(URI page, String link) {
    // Java resolves a bare query against the folder, as an older standard had it.
    return link.startsWith("?")
        ? parse(withoutQuery(page) + link)
        : parse(link)
            .map(
                target -> (page.getRawPath().isEmpty() ? page.resolve("/") : page).resolve(target));
  }

  /** Its scheme, host and port, in one spelling. */
  public static String origin(URI address) {
    String origin =
        (address.getScheme() + "://" + address.getRawAuthority()).toLowerCase(Locale.ROOT);
    return origin.replaceFirst(origin.startsWith("https:") ? ":443$" : ":80$", "");
  }

  /**
   * With these values for a parameter, in place of any that it has. The rest stays as it is
   * spelled.
   */
  static URI with(URI address, String name, List<String> values) {
    String query =
        Stream.concat(
                pairs(address).filter(pair -> !names(pair, name)),
                values.stream().map(value -> encode(name) + "=" + encode(value)))
            .collect(Collectors.joining("&"));
    return URI.create(withoutQuery(address) + (query.isEmpty() ? "" : "?" + query));
  }

  static boolean has(URI address, String name) {
    return pairs(address).anyMatch(pair -> names(pair, name));
  }

  private static Stream<String> pairs(URI address) {
    return Stream.ofNullable(address.getRawQuery())
        .flatMap(query -> Stream.of(query.split("&")))
        .filter(pair -> !pair.isEmpty());
  }

  private static boolean names(String pair, String name) {
    return URLDecoder.decode(pair.split("=", 2)[0], UTF_8).equals(name);
  }

  private static String withoutQuery(URI address) {
    return address.toString().replaceFirst("[?#].*", "");
  }

  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The target of {@code rel="next"} in a {@code Link} header. */
  static Optional<String> nextIn(String header) {
    return LINK.matcher(header)
        .results()
        .filter(link -> isNext(link.group(2)))
        .map(link -> link.group(1))
        .findFirst();
  }

  private static boolean isNext(String parameters) {
    return PARAMETER
        .matcher(parameters)
        .results()
        .filter(parameter -> parameter.group(1).equalsIgnoreCase("rel"))
        .flatMap(relations -> Stream.of(relations.group(2).split("[\"\\s]")))
        .anyMatch("next"::equalsIgnoreCase);
  }
}
