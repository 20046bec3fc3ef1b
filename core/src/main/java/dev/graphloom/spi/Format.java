package dev.graphloom.spi;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Teaches graphloom another kind of file.
 *
 * <pre>{@code
 * public final class WordList implements Format {
 *   public String name() { return "words"; }
 *
 *   public void read(Input input, Output output) throws IOException {
 *     BufferedReader lines = new BufferedReader(input.text());
 *     long number = 0;
 *     for (String word = lines.readLine(); word != null; word = lines.readLine()) {
 *       output.record(++number, Struct.of("word", Value.of(word)));
 *     }
 *   }
 * }
 * }</pre>
 *
 * <p>List the class in {@code META-INF/services/dev.graphloom.spi.Format}. A file may be read more
 * than once, and must give the same records in the same order each time.
 */
public interface Format {
  /** What a connector's {@code format} calls it, in lower case. Built-in names are taken. */
  String name();

  /** The file extensions that select it, in lower case and without the dot. */
  default List<String> extensions() {
    return List.of(name());
  }

  /** Whether reports give a record's place as a row, counted from 1, rather than as a line. */
  default boolean hasRows() {
    return false;
  }

  /**
   * Reads one file from start to end. Let unchecked exceptions from {@code output} pass.
   *
   * @throws IOException on damage that leaves no next record; the load fails with its message
   */
  void read(Input input, Output output) throws IOException;

  /** The kinds of record in a file, of each of which {@code init} drafts a source. */
  default List<Selection> selections(Input input) throws IOException {
    return List.of(Selection.WHOLE);
  }

  /** For a format in which one file may say more of another's records. */
  default Optional<CrossCheck> crossCheck() throws IOException {
    return Optional.empty();
  }

  /** The formats that the thread's context class loader offers. */
  static List<Format> installed() {
    return ServiceLoader.load(Format.class).stream().map(ServiceLoader.Provider::get).toList();
  }

  /**
   * Some of a file's records, such as those of one sheet.
   *
   * @param name what they are; empty if only the file's name tells
   * @param options the {@link Input#options} that choose them
   */
  record Selection(String name, Struct options) {
    public static final Selection WHOLE = new Selection("", Struct.EMPTY);
  }

  /** Sees the files that one resource reads with the same options, if there are several. */
  interface CrossCheck extends Closeable {
    /** Takes one of them, which may be of another format. */
    void add(Format format, Input input) throws IOException;

    /** Fails the load, with a {@code LoadException}, if reading each by itself would lose data. */
    void finish() throws IOException;
  }

  /** One file, decompressed. Use either its bytes or its text; the caller closes what is opened. */
  interface Input {
    /** What messages call it. */
    String name();

    /** For random access. A compressed file is first unpacked into a temporary one. */
    SeekableByteChannel seekable() throws IOException;

    /** Its size in bytes, roughly. */
    long size() throws IOException;

    InputStream bytes() throws IOException;

    /** Decoded by the connector's {@code encoding}, without a byte order mark. */
    Reader text() throws IOException;

    /** The connector's {@code options}. */
    Struct options();

    Limits limits();
  }

  /** Takes records in the order of the file. Lines count from 1. */
  interface Output {
    void record(long line, Struct record);

    /** A record that cannot be read while the next one can. The user mends it as a JSON object. */
    void reject(long line, String reason, String text);

    /** The same, with a stable code other than {@code malformed}, such as {@code too-large}. */
    default void reject(long line, String cause, String reason, String text) {
      reject(line, reason, text);
    }

    /** Counts something that lost no record, for the report. Use few distinct texts. */
    default void note(long line, String what) {}

    /**
     * Notes that the connector seems to ask for the wrong records. If the resource then makes
     * nothing, the load stops with this text.
     */
    default void misdirected(long line, String what) {
      note(line, what);
    }
  }
}
