package dev.graphloom.internal.read;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.graphloom.internal.plan.Compression;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Opens compressed streams. A zip is not a stream: {@link DataFile} opens its entries. */
final class Unpacking {
  private Unpacking() {}

  /** Reads every member of the stream. */
  static InputStream open(Compression compression, InputStream packed) throws IOException {
    return switch (compression) {
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(new BufferedInputStream(packed, 1 << 15))
              .setDecompressConcatenated(true)
              .get();
      case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(packed), true);
      case ZSTD -> new ZstdInputStreamNoFinalizer(packed);
      case NONE, ZIP -> packed;
    };
  }
}
