package dev.graphloom.internal.read;

import dev.graphloom.internal.plan.Compression;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Decompresses Parquet's pages. Its own factory for that needs Hadoop. */
final class ParquetCodecs implements CompressionCodecFactory {
  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new Pages(codec);
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("Parquet is only read");
  }

  @Override
  public void release() {}

  private record Pages(CompressionCodecName codec) implements BytesInputDecompressor {
    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      return switch (codec) {
        case UNCOMPRESSED -> page;
        case GZIP -> stream(Compression.GZIP, page, size);
        case ZSTD -> stream(Compression.ZSTD, page, size);
        case SNAPPY -> block(new SnappyDecompressor(), page, size);
        case LZ4_RAW -> block(new Lz4Decompressor(), page, size);
        default ->
            throw new UnsupportedOperationException(
                codec
                    + " compression is not supported; write the file with Snappy, zstd, gzip or LZ4");
      };
    }

    @Override
    public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size) {
      throw new UnsupportedOperationException("pages are read on the heap");
    }

    @Override
    public void release() {}

    private static BytesInput stream(Compression compression, BytesInput page, int size)
        throws IOException {
      try (InputStream content = Unpacking.open(compression, page.toInputStream())) {
        return BytesInput.from(content.readNBytes(size));
      }
    }

    private static BytesInput block(Decompressor decompressor, BytesInput page, int size)
        throws IOException {
      byte[] packed = page.toInputStream().readAllBytes();
      byte[] content = new byte[size];
      decompressor.decompress(packed, 0, packed.length, content, 0, size);
      return BytesInput.from(content);
    }
  }
}
