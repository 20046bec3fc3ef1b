package com.example.bikes;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.spi.Format;
import java.io.BufferedReader;
import java.io.IOException;

/** A format: one record a line, written as {@code bike=1 station=n-7}. */
public final class DockLog implements Format {
  @Override
  public String name() {
    return "docklog";
  }

  @Override
  public void read(Input input, Output output) throws IOException {
    BufferedReader lines = new BufferedReader(input.text());
    long number = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      number++;
      if (!line.isBlank()) {
        parse(number, line, output);
      }
    }
  }

  private static void parse(long number, String line, Output output) {
    Struct.Builder record = Struct.builder();
    for (String pair : line.strip().split(" +")) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        output.reject(number, "`" + pair + "` is not NAME=VALUE", line);
        return;
      }
      record.put(parts[0], Value.of(parts[1]));
    }
    output.record(number, record.build());
  }
}
