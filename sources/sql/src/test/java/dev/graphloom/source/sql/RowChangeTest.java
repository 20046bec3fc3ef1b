package dev.graphloom.source.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.testsupport.Dice;
import dev.graphloom.testsupport.Fuzz;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random messages in the layout of version 1 of {@code pgoutput}. */
class RowChangeTest {
  private static final List<String> LETTERS = List.of("a", "t", "N", "n", " ", "é", "😀");

  private final RowChange.Decoder decoder = new RowChange.Decoder();

  @Test
  void aChangeGivesTheKeysThatItsRowHadAndHas() {
    Fuzz.run(
        1_000,
        dice -> {
          int table = dice.pick(List.of(1, 16_384, Integer.MIN_VALUE, -1));
          List<String> columns =
              IntStream.range(0, 1 + dice.nextInt(6))
                  .mapToObj(i -> dice.text(3, LETTERS) + i)
                  .toList();
          List<String> key =
              new ArrayList<>(columns.stream().filter(unused -> dice.oneIn(3)).toList());
          key.add(columns.get(dice.nextInt(columns.size())));
          assertThat(decode(relation(table, columns, dice))).isEmpty();

          String layout = dice.shown(dice.pick(List.of("IN", "UN", "UKN", "UON", "DK", "DO")));
          ByteBuffer message = message(layout.charAt(0)).putInt(table);
          List<List<String>> expected = new ArrayList<>();
          List<String> before = List.of();
          for (char tuple : layout.substring(1).toCharArray()) {
            message.put((byte) tuple).putShort((short) columns.size());
            List<String> row = new ArrayList<>();
            for (String column : columns) {
              if (!before.isEmpty() && dice.oneIn(3)) {
                message.put((byte) 'u');
                row.add(before.get(row.size()));
              } else if (!key.contains(column) && dice.oneIn(3)) {
                message.put((byte) 'n');
                row.add("");
              } else {
                row.add(dice.text(40, LETTERS));
                byte[] cell = row.get(row.size() - 1).getBytes(UTF_8);
                message.put((byte) 't').putInt(cell.length).put(cell);
              }
            }
            expected.add(key.stream().map(column -> row.get(columns.indexOf(column))).toList());
            before = row;
          }
          assertThat(decode(message))
              .singleElement()
              .satisfies(
                  change -> {
                    assertThat(change.relation()).isEqualTo(Integer.toUnsignedLong(table));
                    assertThat(change.keys(key)).isEqualTo(expected);
                  });
        });
  }

  @Test
  void aTruncateNamesItsTablesAndNoKeys() {
    List<RowChange> changes = decode(message('T').putInt(2).put((byte) 1).putInt(7).putInt(-1));
    assertThat(changes).map(RowChange::relation).containsExactly(7L, 4_294_967_295L);
    assertThat(changes.get(0).keys(List.of("id"))).isEmpty();
  }

  private static ByteBuffer relation(int table, List<String> columns, Dice dice) {
    ByteBuffer message = message('R').putInt(table);
    message.put((dice.text(3, LETTERS) + "\0" + dice.text(3, LETTERS) + "\0d").getBytes(UTF_8));
    message.putShort((short) columns.size());
    for (String column : columns) {
      message
          .put((byte) dice.nextInt(2))
          .put((column + "\0").getBytes(UTF_8))
          .putLong(dice.nextLong());
    }
    return message;
  }

  private static ByteBuffer message(char kind) {
    return ByteBuffer.allocate(1 << 12).put((byte) kind);
  }

  private List<RowChange> decode(ByteBuffer message) {
    return decoder.decode(message.flip().get(), message);
  }
}
