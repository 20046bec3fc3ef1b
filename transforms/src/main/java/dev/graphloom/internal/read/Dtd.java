package dev.graphloom.internal.read;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.remote.ObjectStores;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/**
 * The general entities and the defaults of attributes that a document type declares. Only the
 * internal subset and DTDs in the document's own folder are read.
 */
final class Dtd extends DefaultHandler2 {
  private static final int LARGEST_FILE = 4 << 20;

  /** Stated here, because the JDK's own differ between its releases. */
  private static final Map<String, Integer> LIMITS =
      Map.of(
          "jdk.xml.entityExpansionLimit",
          200_000,
          "jdk.xml.maxGeneralEntitySizeLimit",
          LARGEST_FILE,
          "jdk.xml.maxParameterEntitySizeLimit",
          LARGEST_FILE,
          "jdk.xml.totalEntitySizeLimit",
          4 * LARGEST_FILE);

  private final FileOrigin origin;
  private final Map<String, String> texts = new HashMap<>();
  private final Set<String> external = new HashSet<>();
  private final Set<String> unopened = new LinkedHashSet<>();

  private final Map<String, Struct> defaults = new HashMap<>();
  private boolean listsAttributes;
  private @Nullable String flaw;

  private Dtd(FileOrigin origin) {
    this.origin = origin;
  }

  static boolean isOne(String fileName) {
    return Set.of("dtd", "ent", "mod").contains(Compression.extension(fileName));
  }

  /** The JDK's parser reads it, since it limits what parameter entities may grow to. */
  static Dtd read(FileOrigin origin, @Nullable String systemId, String subset) throws IOException {
    Dtd dtd = new Dtd(origin);
    try {
      XMLReader parser = SAXParserFactory.newDefaultInstance().newSAXParser().getXMLReader();
      for (Map.Entry<String, Integer> limit : LIMITS.entrySet()) {
        parser.setProperty(limit.getKey(), limit.getValue().toString());
      }
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      parser.setProperty("http://xml.org/sax/properties/declaration-handler", dtd);
      parser.setEntityResolver(dtd);
      parser.setErrorHandler(dtd);
      String quote = systemId != null && systemId.contains("'") ? "\"" : "'";
      parser.parse(
          dtd.source(
              "<!DOCTYPE d "
                  + (systemId == null ? "" : "SYSTEM " + quote + systemId + quote)
                  + " ["
                  + subset
                  + "]><d/>"));
    } catch (SAXException e) {
      dtd.flaw = String.valueOf(e.getMessage());
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("every JDK has a SAX parser", e);
    }
    return dtd;
  }

  /** Why it could not be read to its end; null if it was. */
  @Nullable String flaw() {
    return flaw;
  }

  /**
   * Whether the flaw may hide defaults. One that can come of an unopened part does not count: XML
   * lets a reader pass over what follows that.
   */
  boolean hidesDefaults() {
    return flaw != null && listsAttributes && unopened.isEmpty();
  }

  /** By element, the attributes that it has where it does not state them. */
  Map<String, Struct> defaults() {
    return defaults;
  }

  /** What replaces the entity; null if nothing that was read says. */
  @Nullable String text(String entity) {
    return texts.get(entity);
  }

  /** Why the entity has no {@link #text}. */
  String absence(String entity) {
    if (external.contains(entity)) {
      return "the entity &%s; stands for another file, which is never opened".formatted(entity);
    }
    return "the entity &%s; is not declared".formatted(entity)
        + (unopened.isEmpty()
            ? ""
            : "; "
                + Printable.shorten(String.join(", ", unopened), 200)
                + " was not opened, since only .dtd, .ent and .mod files in this file's own folder are");
  }

  @Override
  public void internalEntityDecl(String name, String value) {
    if (!external.contains(name)) {
      texts.putIfAbsent(name, value);
    }
  }

  @Override
  public void externalEntityDecl(String name, @Nullable String publicId, String systemId) {
    external.add(name);
  }

  /** The parser reports only the first declaration of an attribute, which is the one that holds. */
  @Override
  public void attributeDecl(
      String element, String name, String type, @Nullable String mode, @Nullable String value) {
    if (value != null && !XmlDocument.declaresNamespace(name)) {
      defaults.put(
          element,
          defaults.getOrDefault(element, Struct.EMPTY).toBuilder()
              .put(name, Value.of(value))
              .build());
    }
  }

  /** Never null, which would let the parser open the address itself. */
  @Override
  public InputSource resolveEntity(
      @Nullable String name, @Nullable String publicId, @Nullable String base, String systemId)
      throws IOException {
    // A copy of a DTD from the web may lie beside the file.
    String wanted = systemId.replaceFirst("^(https?://.*/|\\./)", "");
    for (DataFile file : origin.file().dtds()) {
      if (wanted.equals(FilenameUtils.getName(file.ownPath()))
          || wanted.replaceFirst("^file:(//)?", "").equals(file.location())) {
        try (InputStream content = file.open()) {
          byte[] bytes = content.readNBytes(LARGEST_FILE + 1);
          if (bytes.length > LARGEST_FILE) {
            throw new IOException(file.name() + " is larger than " + (LARGEST_FILE >> 20) + " MiB");
          }
          return source(decode(XmlDocument.withDeclaredEncoding(origin.with(file), bytes), bytes));
        }
      }
    }
    unopened.add(systemId);
    return source("");
  }

  private static String decode(FileOrigin dtd, byte[] bytes) throws IOException {
    try (Reader text = dtd.text(new ByteArrayInputStream(bytes))) {
      return IOUtils.toString(text);
    } catch (CharacterCodingException e) {
      throw dtd.damaged(1, e);
    }
  }

  /** The JDK's parser drops characters past U+FFFF from an entity, unless they are references. */
  private InputSource source(String text) {
    listsAttributes |= text.contains("<!ATTLIST");
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .forEach(
            point ->
                safe.append(
                    Character.isBmpCodePoint(point)
                        ? Character.toString(point)
                        : "&#" + point + ";"));
    return new InputSource(new StringReader(safe.toString()));
  }

  /** Finds and pins the DTDs beside files, looking once into each folder. */
  static final class Finder {
    private final Map<String, List<DataFile>> byFolder = new HashMap<>();

    List<DataFile> beside(DataFile file) {
      // The only file of an archive goes by the archive's name, and lies in its folder.
      if (file.member() != null && file.name().endsWith("/" + file.ownPath())) {
        return file.dtds();
      }
      return byFolder
          .computeIfAbsent(FilenameUtils.getFullPath(file.location()), Finder::in)
          .stream()
          .filter(dtd -> staysWith(dtd, file))
          .toList();
    }

    private static List<DataFile> in(String folder) {
      if (ObjectStores.isRemote(folder)) {
        return RemoteFolder.beside(folder).entrySet().stream()
            .filter(entry -> isOne(entry.getKey()))
            .flatMap(entry -> pinned(new DataFile(entry.getKey(), entry.getValue())))
            .toList();
      }
      return FileFinder.list(folder, 1).stream()
          .filter(Dtd::isOne)
          .flatMap(name -> pinned(new DataFile(name, folder + name)))
          .toList();
    }

    private static Stream<DataFile> pinned(DataFile dtd) {
      try {
        return Stream.of(dtd.pinned());
      } catch (IOException e) {
        // It may well be another file's; a document that needs it says that it was not opened.
        return Stream.empty();
      }
    }

    /** A link leads out of the folder only to where the document itself is. */
    private static boolean staysWith(DataFile dtd, DataFile document) {
      if (ObjectStores.isRemote(dtd.location())) {
        return true;
      }
      try {
        Path real = Path.of(dtd.location()).toRealPath();
        Path place = Path.of(document.location());
        return Objects.equals(real.getParent(), place.resolveSibling(".").toRealPath())
            || Objects.equals(real.getParent(), place.toRealPath().getParent());
      } catch (IOException e) {
        return false;
      }
    }
  }
}
