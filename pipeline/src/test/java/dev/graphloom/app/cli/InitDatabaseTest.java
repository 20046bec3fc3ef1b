package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.testservers.MariaDbServer;
import dev.graphloom.testservers.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drafts from the keys that a database declares. */
@Tag("slow")
class InitDatabaseTest {
  private static final String SCHOOL =
      """
      CREATE TABLE students (id INTEGER PRIMARY KEY, name TEXT, mentor_id INTEGER REFERENCES students);
      CREATE TABLE rooms (wing TEXT, number INTEGER, PRIMARY KEY (wing, number));
      CREATE TABLE courses (id INTEGER PRIMARY KEY, code TEXT UNIQUE, wing TEXT, room INTEGER,
        FOREIGN KEY (wing, room) REFERENCES rooms (wing, number));
      CREATE TABLE enrolments (student_id INTEGER REFERENCES students (id), course TEXT REFERENCES courses (code),
        grade REAL, PRIMARY KEY (student_id, course));
      INSERT INTO students VALUES (1, 'Ann', NULL), (2, 'Bo', 1);
      INSERT INTO rooms VALUES ('east', 1), ('west', 1);
      INSERT INTO courses VALUES (1, '007', 'east', 1), (2, '101', NULL, NULL);
      INSERT INTO enrolments VALUES (1, '007', 1.5), (2, '007', NULL), (2, '101', 2);
      """;

  @TempDir Path folder;

  @Test
  void foreignKeysAndLinkTablesBecomeEdges() throws IOException, SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("school.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(SCHOOL);
    }

    Drafted school = Drafted.from(new Shop(folder), url);

    assertThat(school.census())
        .containsExactlyInAnyOrder(
            "Student 2",
            "Room 2",
            "Course 2",
            "Student-MENTOR->Student 1",
            "Course-ROOM->Room 1",
            "Student-ENROLMENT->Course 3");
    assertThat(school.properties("Student-ENROLMENT->Course"))
        .containsExactlyInAnyOrder("{'grade':1.5}", "{}", "{'grade':2.0}");
    assertThat(school.manifest()).contains("\"jdbc:sqlite:school.db\"");
  }

  @Test
  void aPasswordInTheUrlStaysOutOfTheDraft() throws IOException, SQLException {
    String url = PostgresServer.shared().create("school", SCHOOL) + "?user=" + PostgresServer.USER;

    Shop.Result drafted = Shop.run("init", url + "&password=" + PostgresServer.PASSWORD).exits(0);

    assertThat(drafted.out() + drafted.err()).doesNotContain(PostgresServer.PASSWORD);
    assertThat(drafted.out())
        .contains(
            url,
            "Student -ENROLMENT-> Course:",
            "to_key: {code: course}",
            "Course -ROOM-> Room: {to_key: {wing: wing, number: room}}",
            "It loads as it is: a dry run of all 9 records rejected none.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void mariaDbGivesTheKeysOfOneDatabase(String driver) throws IOException, SQLException {
    MariaDbServer server = MariaDbServer.shared();
    server.create(
        "rival_" + driver,
        """
        CREATE TABLE rooms (id INT PRIMARY KEY);
        CREATE TABLE students (code INT PRIMARY KEY, room INT REFERENCES rooms (id))
        """);
    Map<String, String> login =
        server.create(
            "college_" + driver,
            SCHOOL
                    .replace("TEXT", "VARCHAR(9)")
                    .replace("REFERENCES students)", "REFERENCES students (id))")
                + """
                CREATE TABLE `order` (`key` BIGINT UNSIGNED PRIMARY KEY, paid BOOLEAN, note JSON, day DATE,
                  student_id INT REFERENCES students (id), room_id INT REFERENCES rival_%s.rooms (id));
                INSERT INTO `order` VALUES (18446744073709551615, TRUE, '{"a": 1}', '2025-03-01', 2, NULL)
                """
                    .formatted(driver));
    String url = url(driver, "college_" + driver);
    Map<String, String> loading = new HashMap<>(login);
    loading.remove("JDBC_URL");

    Drafted college = Drafted.from(new Shop(folder), url, login, loading);

    assertThat(college.census())
        .containsExactlyInAnyOrder(
            "Student 2",
            "Room 2",
            "Course 2",
            "Order 1",
            "Student-MENTOR->Student 1",
            "Course-ROOM->Room 1",
            "Order-STUDENT->Student 1",
            "Student-ENROLMENT->Course 3");
    assertThat(college.properties("Order"))
        .singleElement()
        .asString()
        .contains("'key':'18446744073709551615'", "'paid':true", "'day':'2025-03-01'");
    assertThat(college.manifest()).doesNotContain(MariaDbServer.PASSWORD, "Order -ROOM");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void mariaDbHasHiddenColumnsAndTypesOfItsOwn(String driver) throws IOException, SQLException {
    MariaDbServer server = MariaDbServer.shared();
    Map<String, String> login =
        new HashMap<>(
            server.create(
                "odd_" + driver,
                """
                CREATE TABLE hosts (id UUID PRIMARY KEY, address INET6, roles SET('db', 'web'), place POINT);
                CREATE TABLE notes (row_id INT INVISIBLE AUTO_INCREMENT PRIMARY KEY, words TEXT);
                CREATE TABLE prices (id INT PRIMARY KEY, cents INT) WITH SYSTEM VERSIONING;
                INSERT INTO hosts VALUES ('123e4567-e89b-12d3-a456-426614174000', '::1', 'web,db', POINT(1, 2));
                INSERT INTO notes VALUES ('same'), ('same');
                INSERT INTO prices VALUES (1, 5);
                UPDATE prices SET cents = 6
                """));
    login.remove("JDBC_URL");

    Drafted odd = Drafted.from(new Shop(folder), url(driver, "odd_" + driver), login, login);

    assertThat(odd.census()).containsExactlyInAnyOrder("Host 1", "Note 2", "Price 1");
    assertThat(odd.properties("Price")).containsExactly("{'id':1,'cents':6}");
    assertThat(odd.properties("Host").get(0))
        .contains("'123e4567-e89b-12d3-a456-426614174000'", "'::1'", "'db,web'");
  }

  /** HSQLDB folds names to upper case, as Oracle and Db2 do. */
  @ParameterizedTest
  @ValueSource(strings = {"jdbc:hsqldb:file:%s;shutdown=true", "jdbc:duckdb:%s"})
  void anyOtherDatabaseGivesItsKeys(String form) throws IOException, SQLException {
    String url = form.formatted(folder.resolve("clubs"));
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE students (id INT PRIMARY KEY)");
      statement.execute("CREATE TABLE clubs (id INT PRIMARY KEY)");
      statement.execute(
          "CREATE TABLE visits (student_id INT REFERENCES students (id), club_id INT REFERENCES clubs (id))");
      statement.execute("INSERT INTO students VALUES (1), (2)");
      statement.execute("INSERT INTO clubs VALUES (7)");
      statement.execute("INSERT INTO visits VALUES (1, 7), (2, 7)");
    }

    assertThat(Drafted.from(new Shop(folder), url).census())
        .hasSize(3)
        .contains("Student 2", "Club 1")
        .containsAnyOf("Student-VISIT->Club 2", "Club-VISIT->Student 2");
  }

  private static String url(String driver, String database) throws IOException {
    return MariaDbServer.shared()
        .url(database)
        .replaceFirst("mariadb", driver)
        .replace("=disable", driver.equals("mysql") ? "=DISABLED" : "=disable");
  }

  @Test
  void aMistypedPathCreatesNoDatabase() {
    Shop.run("init", "jdbc:sqlite:" + folder.resolve("absent.db")).exits(1);

    assertThat(folder).isEmptyDirectory();
  }
}
