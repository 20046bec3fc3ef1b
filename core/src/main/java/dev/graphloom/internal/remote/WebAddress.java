package dev.graphloom.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.Digests;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of an {@code http://} or {@code https://} address. Other locations pass unchanged. */
public final class WebAddress {
  private static final String SIGNATURE = "(?i)(x-amz-|x-goog-)?sig(nature)?=.*";

  /** What S3, CloudFront, Google and Azure add when they sign an address. */
  private static final String SIGNING =
      "(?i)(x-amz-[^=]*|x-goog-[^=]*|sig|signature|expires|policy|awsaccesskeyid|googleaccessid|key-pair-id|s[eptvr]|spr|sk\\w+)=.*";

  private static final String CREDENTIAL =
      "(?i)[^=]*(key|token|secret|pass(word)?|pwd|auth|sig(nature)?)=.+|[^=]*=[^=]{16,}=*";

  /** A number or a date, under a name that does not suggest a secret. */
  private static final String HARMLESS =
      "(?i)(?![^=]*(key|token|secret|pass|pwd|pin|auth|code|sig))[\\w.-]+=[\\d-]{0,10}";

  private WebAddress() {}

  public static boolean is(String location) {
    return location.regionMatches(true, 0, "https://", 0, 8)
        || location.regionMatches(true, 0, "http://", 0, 7);
  }

  /** Without its query and fragment. */
  public static String bare(String location) {
    return is(location) ? location.split("\\\\?[?#]", 2)[0] : location;
  }

  /** With its question mark; empty if there is none. */
  public static String query(String location) {
    return location.substring(bare(location).length()).split("#", 2)[0].replaceFirst("^\\\\", "");
  }

  /**
   * As messages and reports name it. A signature is left out, so that signing again keeps the name,
   * and any other value that may be secret gives way to a digest.
   */
  public static String shown(String location) {
    String query = query(location);
    List<String> parameters =
        query.length() < 2 ? List.of() : List.of(query.substring(1).split("&", -1));
    boolean signed = parameters.stream().anyMatch(parameter -> parameter.matches(SIGNATURE));
    String kept =
        parameters.stream()
            .filter(parameter -> !signed || !parameter.matches(SIGNING))
            .map(
                parameter ->
                    isHarmless(parameter)
                        ? parameter
                        : parameter.substring(0, parameter.indexOf('=') + 1)
                            + "~"
                            + Digests.hex(parameter).substring(0, 8))
            .collect(Collectors.joining("&"));
    return (is(location) ? bare(location).replaceFirst("//[^/]*@", "//") : location)
        + (kept.isEmpty() ? "" : "?" + kept);
  }

  /** For a message of code that cannot know which values in the query are secret. */
  static String withoutQuery(String location) {
    return shown(bare(location));
  }

  /** Whether a query's {@code name=value} can be shown. */
  public static boolean isHarmless(String parameter) {
    return parameter.matches(HARMLESS);
  }

  /** Whether its query has a value that is named like a credential, or is as long as one. */
  public static boolean grantsAccess(String location) {
    return Stream.of(query(location).split("&"))
        .anyMatch(parameter -> parameter.matches(CREDENTIAL));
  }

  /** Escapes what a browser would, such as a space, and leaves escapes as they are. */
  static URI toUri(String address) {
    int path = (address + "/").indexOf('/', address.indexOf("://") + 3);
    String escaped =
        Pattern.compile("[^\\w.~:/?#@!$&'()*+,;=%-]+|%(?!\\p{XDigit}{2})")
            .matcher(address.substring(path))
            .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8).replace("+", "%20"));
    try {
      return new URI(address.substring(0, path) + escaped);
    } catch (URISyntaxException e) {
      // The failure quotes the query.
      throw new LoadException(withoutQuery(address) + " is not a valid address");
    }
  }
}
