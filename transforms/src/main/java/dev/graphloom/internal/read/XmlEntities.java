package dev.graphloom.internal.read;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.RecordSize;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.DTDInfo;
import org.jspecify.annotations.Nullable;

/**
 * Gives what a document leaves to its DTD, within limits: the text of each entity that the parser
 * meets, and the defaults of attributes.
 */
final class XmlEntities implements XMLResolver {
  private static final int DEEPEST = 40;

  /** How many times its own size a file may grow by, beyond the size of one record. */
  private static final int GROWTH = 100;

  private static final Pattern REFERENCE = Pattern.compile("&([^#&;\\s]+);");

  private final FileOrigin origin;
  private final Meter content;
  private final Map<String, Long> sizes = new HashMap<>();
  private @Nullable String systemId;
  private String subset = "";
  private @Nullable Dtd dtd;
  private long inRecord;
  private long inFile;

  /** An entity cannot be given. The document may be valid all the same. */
  static final class Refusal extends XMLStreamException {
    private static final long serialVersionUID = 1L;

    Refusal(String message) {
      super(message);
    }
  }

  XmlEntities(FileOrigin origin, Meter content) {
    this.origin = origin;
    this.content = content;
  }

  void declaredBy(DTDInfo type) {
    systemId = type.getDTDSystemId();
    subset = Objects.requireNonNullElse(type.getDTDInternalSubset(), "");
  }

  void startRecord() {
    inRecord = 0;
  }

  @Override
  public Object resolveEntity(
      @Nullable String publicId, @Nullable String address, @Nullable String base, String name)
      throws XMLStreamException {
    String text = dtd().text(name);
    if (text == null) {
      throw new Refusal(dtd().absence(name));
    }
    grow(text.length(), size(name, 0), "entities");
    return new StringReader(text);
  }

  /** The attributes that such an element has where it does not state them. */
  Struct defaults(String element) throws Refusal {
    if (systemId == null && subset.isEmpty()) {
      return Struct.EMPTY;
    }
    Struct defaults =
        (asFarAsItReads().hidesDefaults() ? dtd() : asFarAsItReads())
            .defaults()
            .getOrDefault(element, Struct.EMPTY);
    if (!defaults.isEmpty()) {
      grow(RecordSize.of(defaults), 0, "default attributes");
    }
    return defaults;
  }

  private void grow(long more, long foreseen, String cause) throws Refusal {
    long limit = origin.limits().recordBytes();
    inRecord += more;
    inFile += more;
    if (foreseen > limit || inRecord > limit) {
      throw new Refusal("with its " + cause + ", " + FileOrigin.tooLarge(origin.limits()));
    }
    if (inFile - limit > GROWTH * content.position()) {
      throw new Refusal("its " + cause + " make the file more than " + GROWTH + " times as large");
    }
  }

  /** With all that it refers to, so that one that explodes is refused before it is expanded. */
  private long size(String name, int depth) throws Refusal {
    Long known = sizes.get(name);
    if (known != null) {
      return known;
    }
    if (depth > DEEPEST) {
      throw new Refusal(
          "the entity &%s; refers to itself, or lies more than %d deep".formatted(name, DEEPEST));
    }
    String text = Objects.requireNonNullElse(dtd().text(name), "");
    long size = text.length();
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      size = Math.min(Long.MAX_VALUE / 2, size + size(reference.group(1), depth + 1));
    }
    sizes.put(name, size);
    return size;
  }

  private Dtd dtd() throws Refusal {
    Dtd read = asFarAsItReads();
    if (read.flaw() != null) {
      throw new Refusal("its DTD cannot be read: " + read.flaw());
    }
    return read;
  }

  private Dtd asFarAsItReads() throws Refusal {
    if (dtd == null) {
      try {
        dtd = Dtd.read(origin, systemId, subset);
      } catch (IOException e) {
        throw new Refusal("its DTD cannot be read: " + e.getMessage());
      }
    }
    return dtd;
  }
}
