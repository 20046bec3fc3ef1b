package dev.graphloom.internal.userpipeline;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** A Beam coder for any type that has a byte form. */
final class BytesCoder<T> extends CustomCoder<T> {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final SerializableFunction<T, byte[]> encoder;
  private final SerializableFunction<byte[], T> decoder;

  /** The encoder must give equal values equal bytes. */
  BytesCoder(
      String name,
      SerializableFunction<T, byte[]> encoder,
      SerializableFunction<byte[], T> decoder) {
    this.name = name;
    this.encoder = encoder;
    this.decoder = decoder;
  }

  @Override
  public void encode(T value, OutputStream out) throws IOException {
    ByteArrayCoder.of().encode(encoder.apply(value), out);
  }

  @Override
  public T decode(InputStream in) throws IOException {
    return decoder.apply(ByteArrayCoder.of().decode(in));
  }

  @Override
  public void verifyDeterministic() {}

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BytesCoder<?> that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name + "Coder";
  }
}
