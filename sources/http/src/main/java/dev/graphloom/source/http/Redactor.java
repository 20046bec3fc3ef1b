package dev.graphloom.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Transport.ShortSecrets;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes credentials out of what a server sends back, be they plain or percent-encoded. */
public final class Redactor {
  /** A shorter one may be an ordinary word or number, which must stay in the data. */
  private static final int UNMISTAKABLE = 12;

  private static final String MASK = "***";
  private static final String WORD =
      "(?:(?<![\\p{L}\\p{N}])|(?<=%%\\p{XDigit}{2}))%s(?![\\p{L}\\p{N}])";

  /** As the value of a parameter like {@code api_key}, a bearer token or an address's password. */
  private static final String AS_SENT =
      "(?<=[?&]\\w{0,30}(?i:key|token|secret|password|auth|sig)=|Bearer )%1$s(?![^\\s&#\"'>,;)])|(?<=://[^\\s/:]{0,80}:)%1$s(?=@)";

  private final List<Pattern> all;
  private final List<Pattern> unmistakable;
  private final List<Pattern> shortAsSent;
  private final List<Pattern> shortAsWords;
  private final ShortSecrets choice;

  /** What is only suspected of being a secret is kept out of messages, and left in records. */
  Redactor(Collection<String> secrets, Collection<String> suspected, ShortSecrets choice) {
    Predicate<String> isShort = secret -> secret.length() < UNMISTAKABLE;
    this.all = patterns(Stream.concat(secrets.stream(), suspected.stream()), "%s");
    this.unmistakable = patterns(secrets.stream().filter(isShort.negate()), "%s");
    this.shortAsSent = patterns(secrets.stream().filter(isShort), AS_SENT);
    this.shortAsWords = patterns(secrets.stream().filter(isShort), WORD);
    this.choice = choice;
  }

  private static List<Pattern> patterns(Stream<String> secrets, String form) {
    return secrets
        .filter(secret -> !secret.isEmpty())
        .distinct()
        .sorted(Comparator.comparingInt(String::length).reversed())
        .map(
            secret ->
                secret.codePoints().mapToObj(Redactor::spellings).collect(Collectors.joining()))
        .map(spelled -> Pattern.compile(form.formatted(spelled)))
        .toList();
  }

  private static String spellings(int point) {
    String plain = Character.toString(point);
    if (point < 0x80 && Character.isLetterOrDigit(point)) {
      return plain;
    }
    String encoded = HexFormat.of().withPrefix("%").formatHex(plain.getBytes(UTF_8));
    return "(?:"
        + Pattern.quote(plain)
        + "|(?i:"
        + encoded
        + ")"
        + (point == ' ' ? "|\\+" : "")
        + ")";
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  /** Some of a server's own words, fit for a message. */
  public String quote(String text) {
    return Printable.line(Printable.shorten(mask(text, all).strip(), 300));
  }

  /**
   * A record, which may link to itself with the key in the link.
   *
   * @param what how messages name its source
   * @throws LoadException if it cannot be told whether it repeats a secret
   */
  public Value scrub(Value value, String what) {
    return all.isEmpty() ? value : scrub(value, "", what);
  }

  private Value scrub(Value value, String field, String what) {
    if (value instanceof Struct fields) {
      Value[] values = new Value[fields.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = scrub(fields.value(i), fields.name(i), what);
      }
      return withMaskedNames(fields.withValues(values));
    }
    if (value instanceof Value.Items items) {
      return new Value.Items(
          items.values().stream().map(item -> scrub(item, field, what)).toList());
    }
    if (!(value instanceof Value.Text || value instanceof Value.Int)
        || !holds(value.asText(), all)) {
      return value;
    }
    String text = mask(mask(value.asText(), unmistakable), shortAsSent);
    if (holds(text, shortAsWords)) {
      if (choice == ShortSecrets.MASK || namesACredential(field)) {
        text = mask(text, shortAsWords);
      } else if (choice == ShortSecrets.STOP) {
        throw new LoadException(
            "%s: %s holds one of the credentials, which is so short that this may be chance. If the server repeats it, set `short_secrets: mask`; if it is data, `short_secrets: keep`"
                .formatted(what, field.isEmpty() ? "an item" : "the field `" + quote(field) + "`"));
      }
    }
    return text.equals(value.asText()) ? value : Value.of(text);
  }

  /** A field named just {@code key} is seldom one. */
  private static boolean namesACredential(String field) {
    return Api.isCredential(field) && !field.equalsIgnoreCase("key");
  }

  /** An object may be keyed by links. */
  private Struct withMaskedNames(Struct fields) {
    if (fields.names().stream().noneMatch(name -> holds(name, all))) {
      return fields;
    }
    Struct.Builder masked = Struct.builder();
    for (int i = 0; i < fields.size(); i++) {
      masked.put(mask(mask(fields.name(i), unmistakable), shortAsSent), fields.value(i));
    }
    return masked.build();
  }

  private static boolean holds(String text, List<Pattern> secrets) {
    return secrets.stream().anyMatch(secret -> secret.matcher(text).find());
  }

  private static String mask(String text, List<Pattern> secrets) {
    String masked = text;
    for (Pattern secret : secrets) {
      masked = secret.matcher(masked).replaceAll(MASK);
    }
    return masked;
  }
}
