package dev.graphloom.app.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.spi.StoreException;
import java.io.IOException;
import org.apache.flink.util.SerializedThrowable;
import org.junit.jupiter.api.Test;

class FailuresTest {
  @Test
  void aStoresOwnSentenceComesBeforeItsDriversOnEitherRunner() {
    Throwable wrapped =
        new IllegalStateException(
            new StoreException(
                StoreException.Kind.FATAL, "", "db could not commit", new IOException("#27")));

    assertThat(Failures.explain(wrapped, "write", "")).hasMessage("db could not commit");
    assertThat(Failures.explain(new SerializedThrowable(wrapped), "write", ""))
        .hasMessage("db could not commit");
  }

  @Test
  void anyOtherFailureIsNamedByItsRoot() {
    Throwable wrapped = new IllegalStateException(new IOException("gone"));

    assertThat(Failures.explain(new SerializedThrowable(wrapped), "write", ""))
        .hasMessage("the write job failed: gone");
  }
}
