package dev.graphloom.internal.read;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** How a file is packed, as its last extension says. */
public enum Compression {
  NONE,
  GZIP,
  BZIP2,
  ZSTD,
  ZIP;

  static Compression of(String name) {
    return switch (extension(name)) {
      case "gz", "gzip" -> GZIP;
      case "bz2" -> BZIP2;
      case "zst", "zstd" -> ZSTD;
      case "zip" -> ZIP;
      default -> NONE;
    };
  }

  /** The name without the extension of its compression. */
  public static String unpacked(String name) {
    return of(name) == NONE ? name : name.substring(0, name.lastIndexOf('.'));
  }

  /** In lower case; empty if there is none. */
  static String extension(String name) {
    int dot = name.lastIndexOf('.');
    return dot > name.lastIndexOf('/') ? name.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  /**
   * Reads every member of the stream. A zip is not a stream: {@link DataFile} opens its entries.
   */
  InputStream unpack(InputStream packed) throws IOException {
    return switch (this) {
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
