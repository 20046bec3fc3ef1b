package dev.graphloom.internal.prepare;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.RecordCodec;
import dev.graphloom.internal.merge.Merging;
import dev.graphloom.internal.read.Broken;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Groups;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Stage;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/** Expands, on all workers, the records of a large file that only one worker can parse. */
record ExpandHandedOn(Merging merging) implements Stage<KV<byte[], Iterable<byte[]>>> {
  static final Channel RECORDS = Channel.shuffled("records");

  private static final int CHUNK_BYTES = 4 << 20;

  @Override
  public List<Channel> channels() {
    return merging.scatterChannels();
  }

  @Override
  public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
    Intake intake = new Intake(merging, out);
    return new Worker<>() {
      @Override
      public void process(KV<byte[], Iterable<byte[]>> chunk) throws IOException {
        ByteSource address = new ByteSource(chunk.getKey());
        Provenance origin =
            new Provenance(address.readInt(), address.readInt(), address.readText());
        RecordCodec codec = codec(merging, origin);
        Groups.forEach(
            chunk.getValue(),
            (entry, none) -> {
              long ordinal = entry.group().readOrdered();
              ByteSource in = entry.payload();
              long line = in.readCount();
              if (in.readFlag()) {
                intake.record(origin, line, ordinal, codec.read(in));
              } else {
                intake.reject(origin, line, ordinal, in.readText(), in.readText(), codec.read(in));
              }
            });
        intake.endStretch();
      }

      @Override
      public void finish() {
        intake.finish();
      }
    };
  }

  private static RecordCodec codec(Merging merging, Provenance origin) {
    return new RecordCodec(merging.plan().resources().get(origin.resource()).fieldNames());
  }

  /** Cuts a file's records into chunks of neighbours, each of which is one group. */
  static final class Sender implements RecordSink {
    private final Provenance origin;
    private final Intake intake;
    private final Outbox out;
    private final RecordCodec codec;
    private byte[] chunk = {};
    private long room;

    Sender(Merging merging, Provenance origin, Intake intake, Outbox out) {
      this.origin = origin;
      this.intake = intake;
      this.out = out;
      this.codec = codec(merging, origin);
    }

    @Override
    public void record(long line, long ordinal, Value record) {
      send(start(line, ordinal, true), record);
    }

    @Override
    public void broken(long line, long ordinal, Broken record) {
      Entry entry = start(line, ordinal, false);
      entry.writeText(record.cause());
      entry.writeText(record.reason());
      send(entry, Value.of(record.raw()));
    }

    @Override
    public void note(long line, String what) {
      intake.note(origin, line, what);
    }

    @Override
    public void misdirected(long line, String what) {
      intake.misdirected(origin, line, what);
    }

    private Entry start(long line, long ordinal, boolean readable) {
      if (room <= 0) {
        ByteSink address = new ByteSink();
        address.writeCount(origin.resource());
        address.writeCount(origin.source());
        address.writeText(origin.name());
        address.writeCount(ordinal);
        chunk = address.toArray();
        room = CHUNK_BYTES;
      }
      Entry entry = out.entry();
      entry.writeOrdered(ordinal);
      entry.endGroup();
      entry.writeCount(line);
      entry.writeFlag(readable);
      return entry;
    }

    private void send(Entry entry, Value record) {
      codec.write(record, entry);
      room -= entry.size();
      out.sendTo(RECORDS, chunk, entry);
    }
  }
}
