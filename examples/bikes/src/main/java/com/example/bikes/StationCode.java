package com.example.bikes;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.spi.ValueFunction;
import java.util.List;
import java.util.Locale;

/** A function: spells {@code n-7} and {@code N007} as {@code N7}, so that they are one station. */
public final class StationCode implements ValueFunction {
  @Override
  public String name() {
    return "bikes.station_code";
  }

  @Override
  public List<String> parameters() {
    return List.of("station");
  }

  @Override
  public Value apply(Struct arguments) {
    String station = arguments.get("station").asText().toUpperCase(Locale.ROOT).replace("-", "");
    return Value.of(station.substring(0, 1) + Integer.parseInt(station.substring(1)));
  }
}
