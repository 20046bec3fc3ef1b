package dev.graphloom.internal.read;

/** Thrown by a {@link RecordSink} that wants no more records, to unwind the reader. */
public final class Enough extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Enough() {
    super(null, null, false, false);
  }
}
