package dev.graphloom.app.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.internal.plan.Connector;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftedUrlTest {
  @ParameterizedTest
  @CsvSource({
    "jdbc:oracle:thin:scott/sesame@//db:1521/hr, jdbc:oracle:thin:@//db:1521/hr",
    "jdbc:oracle:thin:scott/sesame@db:1521:hr, jdbc:oracle:thin:@db:1521:hr",
    "jdbc:sqlserver://db;password={open;sesame};user=me, jdbc:sqlserver://db;user=me",
    "jdbc:db2://db:50000/hr:password=sesame;user=me;, jdbc:db2://db:50000/hr:user=me",
    "jdbc:trino://db/hr?password=sesame&accessToken=sesame&SSL=true, jdbc:trino://db/hr?SSL=true"
  })
  void eachDriversWayToWriteAPasswordIsKnown(String url, String drafted) {
    Draft.Options options = new Draft.Options(Path.of(""), null, null, 1, Map.of());

    assertThat(DatabaseSampler.written(url, options)).isEqualTo(drafted);
    assertThat(Connector.Connection.passwordsIn(url)).isNotEmpty();
    assertThat(Connector.Connection.passwordsIn(drafted)).isEmpty();
  }
}
