package dev.graphloom.internal.shuffle;

import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Compresses blocks before a runner gets them. Flink compresses its shuffle files, but not the far
 * larger ones that it spills while it sorts them. Zstandard saves more room than LZ4, but costs a
 * tenth more time.
 */
final class Compressed {
  /** No block starts so, for the reason that none starts like a part of {@link Fragments}. */
  private static final short MARK = 0x0400;

  private static final int HEADER_BYTES = Short.BYTES + Integer.BYTES;
  private static final int SMALLEST_BYTES = 512;

  private final Lz4Compressor compressor = new Lz4Compressor();
  private byte[] room = {};

  /** The block itself if compressing does not shorten it. */
  byte[] of(byte[] block) {
    if (block.length < SMALLEST_BYTES) {
      return block;
    }
    int most = compressor.maxCompressedLength(block.length);
    if (room.length < HEADER_BYTES + most) {
      room = new byte[HEADER_BYTES + most];
    }
    ByteBuffer.wrap(room).putShort(MARK).putInt(block.length);
    int length =
        HEADER_BYTES + compressor.compress(block, 0, block.length, room, HEADER_BYTES, most);
    return length < block.length ? Arrays.copyOf(room, length) : block;
  }

  /** The block for which this stands; itself unless it was compressed. */
  static byte[] restore(byte[] arrived) {
    ByteBuffer header = ByteBuffer.wrap(arrived);
    if (arrived.length < HEADER_BYTES || header.getShort() != MARK) {
      return arrived;
    }
    byte[] block = new byte[header.getInt()];
    new Lz4Decompressor()
        .decompress(arrived, HEADER_BYTES, header.remaining(), block, 0, block.length);
    return block;
  }
}
