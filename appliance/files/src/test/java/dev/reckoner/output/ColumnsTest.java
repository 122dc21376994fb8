package dev.reckoner.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ColumnsTest {
  @Test
  void numbersGoRightAndTextLeftWithNoSpaceAtTheEnd() {
    Columns table = new Columns("ID", "Speed", "Note");
    table.add("1:1:10", 2.345, "");
    table.add("1:1:2", Double.NaN, "parked");
    assertThat(table.text())
        .isEqualTo(
            """
        ID      Speed  Note
        1:1:10   2.35
        1:1:2       -  parked
        """);
  }

  @Test
  void aHeadingMayTakeTwoLines() {
    assertThat(
            Columns.align(
                List.of(
                    new Columns.Shown("Path", false, List.of("circle")),
                    new Columns.Shown("Error\nm", true, List.of("12")))))
        .isEqualTo(
            """
        Path    Error
                    m
        circle     12
        """);
  }
}
