package dev.graphloom.source.excel;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.diagnostic.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Enumeration;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.ZipPackagePart;
import org.apache.poi.openxml4j.util.ZipEntrySource;
import org.jspecify.annotations.Nullable;

/** The zip archive of a workbook, whose parts are held to their stated size and checksum. */
final class Parts implements ZipEntrySource {
  /** Real sheets pack about ten to one. */
  private static final int MOST_EXPANSION = 200;

  private final ZipFile zip;
  private final long recordBytes;
  private final long mostUnpacked;
  private boolean closed;

  Parts(SeekableByteChannel channel, Limits limits) throws IOException {
    this.recordBytes = limits.recordBytes();
    this.mostUnpacked = Math.max(recordBytes, MOST_EXPANSION * channel.size());
    this.zip = ZipFile.builder().setSeekableByteChannel(channel).get();
  }

  /** Without the links of sheets, which can be many, and which POI would hold in memory. */
  @Override
  public Enumeration<ZipArchiveEntry> getEntries() {
    return Collections.enumeration(
        Collections.list(zip.getEntries()).stream()
            .filter(entry -> !entry.getName().contains("worksheets/_rels/"))
            .toList());
  }

  @Override
  public @Nullable ZipArchiveEntry getEntry(String name) {
    return zip.getEntry(name);
  }

  /** For POI, which reads the small parts that say where the others are. */
  @Override
  public InputStream getInputStream(ZipArchiveEntry entry) throws IOException {
    return open(entry, recordBytes);
  }

  /** For a part that is streamed. */
  InputStream stream(PackagePart part) throws IOException {
    return open(((ZipPackagePart) part).getZipArchive(), mostUnpacked);
  }

  /** The same by its name; null if there is none. */
  @Nullable InputStream stream(URI name) throws IOException {
    ZipArchiveEntry entry = zip.getEntry(String.valueOf(name.getPath()).replaceFirst("^/", ""));
    return entry == null ? null : open(entry, mostUnpacked);
  }

  private InputStream open(ZipArchiveEntry entry, long most) throws IOException {
    if (entry.getSize() > most) {
      throw new IOException(
          "its part %s unpacks to %s, out of all proportion; if that is meant, raise --max-record-bytes to it"
              .formatted(entry.getName(), Printable.count(entry.getSize(), "byte")));
    }
    CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
    return new ProxyInputStream(content) {
      private long position;

      @Override
      protected void afterRead(int count) throws IOException {
        position += Math.max(count, 0);
        if (position > entry.getSize()
            || (count < 0 && content.getChecksum().getValue() != entry.getCrc())) {
          throw new IOException("its part " + entry.getName() + " is damaged");
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    closed = true;
    zip.close();
  }

  @Override
  public boolean isClosed() {
    return closed;
  }
}
