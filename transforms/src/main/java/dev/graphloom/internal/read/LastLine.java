package dev.graphloom.internal.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.graphloom.internal.codec.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;

/** The last line within so many bytes of a file that may still be written to. */
record LastLine(FileOrigin origin, long size) {
  /** Where the whole records end. A line without its end is one only as a whole JSON object. */
  long endOfRecords() throws IOException {
    try (ReadableByteChannel stored = origin.file().stored()) {
      SeekableByteChannel channel = DataFile.seekable(stored);
      for (long length = Math.min(size, 1 << 12); ; length = Math.min(size, 4 * length)) {
        byte[] tail =
            Channels.newInputStream(channel.position(size - length))
                .readNBytes(Math.toIntExact(length));
        int start = tail.length;
        while (start > 0 && tail[start - 1] != '\n' && tail[start - 1] != '\r') {
          start--;
        }
        if (start > 0 || length == size) {
          return isWholeObject(Arrays.copyOfRange(tail, start, tail.length))
              ? size
              : size - length + start;
        } else if (length > origin.limits().recordBytes()) {
          return size;
        }
      }
    }
  }

  /** Whether it lacks its line end. */
  boolean isOpen() throws IOException {
    try (ReadableByteChannel stored = origin.file().stored()) {
      int last =
          Channels.newInputStream(DataFile.seekable(stored).position(Math.max(0, size - 1))).read();
      return last >= 0 && last != '\n' && last != '\r';
    }
  }

  private boolean isWholeObject(byte[] line) {
    try (JsonParser parser = Json.FACTORY.createParser(line)) {
      return origin.format().startsWith("json")
          && parser.nextToken() == JsonToken.START_OBJECT
          && parser.skipChildren().currentToken() == JsonToken.END_OBJECT;
    } catch (IOException e) {
      return false;
    }
  }
}
