package dev.graphloom.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Value;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, for fingerprints and for ids that derive from content. */
public final class Digests {
  /** Finding one costs half as much as digesting a short text. */
  private static final ThreadLocal<MessageDigest> SHA_256 =
      ThreadLocal.withInitial(Digests::create);

  private Digests() {}

  public static byte[] of(ByteSink content) {
    MessageDigest digest = SHA_256.get();
    digest.update(content.buffer(), 0, content.size());
    return digest.digest();
  }

  private static MessageDigest create() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  /** The same for equal values, whatever the order of their fields. */
  public static byte[] of(Value value) {
    ByteSink content = new ByteSink();
    ValueCodec.PLAIN.writeCanonical(value, content);
    return of(content);
  }

  /** Lower-case hex of the text's UTF-8. */
  public static String hex(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    ByteSink content = new ByteSink();
    content.writeRaw(bytes, 0, bytes.length);
    return HexFormat.of().formatHex(of(content));
  }
}
