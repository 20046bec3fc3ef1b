package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.spi.Format;
import dev.graphloom.spi.SheetFormat;
import java.io.IOException;

/** Runs a {@link Format} from a module or a plugin on one file. */
final class PluginReader implements Format.Output {
  private final Limits limits;
  private final RecordSink sink;
  private long ordinal;

  private PluginReader(Limits limits, RecordSink sink) {
    this.limits = limits;
    this.sink = sink;
  }

  static void read(FileSplit split, RecordSink sink) throws IOException {
    FileOrigin origin = split.origin();
    Format format = Formats.installed(origin.format());
    try (PluginInput input = new PluginInput(split, sink::advancedTo)) {
      if (format instanceof SheetFormat sheets) {
        try (SheetFormat.Book book = sheets.open(input)) {
          new SheetReader(origin, book).read(sink);
        }
      } else {
        format.read(input, new PluginReader(origin.limits(), sink));
      }
    }
  }

  @Override
  public void record(long line, Struct record) {
    sink.record(line, ordinal++, record);
  }

  @Override
  public void reject(long line, String reason, String text) {
    reject(line, "malformed", reason, text);
  }

  @Override
  public void reject(long line, String cause, String reason, String text) {
    sink.broken(line, ordinal++, Broken.json(cause, reason, text, limits));
  }

  @Override
  public void note(long line, String what) {
    sink.note(line, what);
  }

  @Override
  public void misdirected(long line, String what) {
    sink.misdirected(line, what);
  }
}
